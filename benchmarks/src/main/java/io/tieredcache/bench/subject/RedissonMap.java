package io.tieredcache.bench.subject;

import io.tieredcache.bench.data.Database;
import io.tieredcache.bench.data.Query;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.redisson.Redisson;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.config.Config;

/** Redisson's local cached map, or its plain map for Redis alone. It is called without an interceptor. */
final class RedissonMap implements Subject {
    private final RedissonClient client;
    private final RMap<Object, Object> map;
    private final Database database;
    private final Usage usage;

    RedissonMap(Settings settings) {
        Config config = new Config();
        if (settings.redis().isCluster()) {
            config.useClusterServers().addNodeAddress(settings.redis().uri());
        } else {
            config.useSingleServer().setAddress(settings.redis().uri());
        }
        client = Redisson.create(config);
        database = settings.database();
        usage = settings.usage();
        LocalCachedMapOptions<Object, Object> local =
                LocalCachedMapOptions.name(CACHE).timeToLive(Settings.LOCAL_TTL);
        map = switch (settings.tiers()) {
            case REDIS -> client.getMap(CACHE);
            // Its quickest hit: no bound on the size, and no encoding of the key, which the Caffeine provider insists
            // on.
            case LOCAL -> client.getLocalCachedMap(local.useObjectAsCacheKey(true));
            case BOTH ->
                client.getLocalCachedMap(local.cacheProvider(LocalCachedMapOptions.CacheProvider.CAFFEINE)
                        .cacheSize(settings.localEntries()));
        };
    }

    @Override
    public LongFunction<Object> reader() {
        return switch (usage) {
            case PLAIN -> id -> read(id, id);
            case RECORD_KEY -> id -> read(Query.of(id), id);
            default -> throw new UnsupportedOperationException("Redisson has no " + usage);
        };
    }

    private Object read(Object key, long id) {
        Object value = map.get(key);
        if (value == null) {
            value = database.load(id);
            map.fastPut(key, value);
        }
        return value;
    }

    @Override
    public void evict(long id) {
        map.fastRemove(id);
    }

    @Override
    public void close() {
        client.shutdown(0, 2, TimeUnit.SECONDS);
    }
}
