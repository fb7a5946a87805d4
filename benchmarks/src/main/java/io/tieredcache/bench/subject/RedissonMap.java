package io.tieredcache.bench.subject;

import io.tieredcache.bench.data.Database;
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
    private final RMap<Long, Object> map;
    private final Database database;

    RedissonMap(Settings settings) {
        Config config = new Config();
        if (settings.redis().isCluster()) {
            config.useClusterServers().addNodeAddress(settings.redis().uri());
        } else {
            config.useSingleServer().setAddress(settings.redis().uri());
        }
        client = Redisson.create(config);
        database = settings.database();
        map = settings.tiers() == Tiers.REDIS
                ? client.getMap(CACHE)
                : client.getLocalCachedMap(LocalCachedMapOptions.<Long, Object>name(CACHE)
                        .evictionPolicy(LocalCachedMapOptions.EvictionPolicy.LRU)
                        .cacheSize(settings.localEntries())
                        .timeToLive(Settings.LOCAL_TTL)
                        .useObjectAsCacheKey(true));
    }

    @Override
    public LongFunction<Object> reader() {
        return id -> {
            Object value = map.get(id);
            if (value == null) {
                value = database.load(id);
                map.fastPut(id, value);
            }
            return value;
        };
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
