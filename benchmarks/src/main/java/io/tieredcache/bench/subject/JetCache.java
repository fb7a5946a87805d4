package io.tieredcache.bench.subject;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.CacheManager;
import com.alicp.jetcache.anno.CacheConsts;
import com.alicp.jetcache.anno.CacheInvalidate;
import com.alicp.jetcache.anno.CacheType;
import com.alicp.jetcache.anno.Cached;
import com.alicp.jetcache.anno.SerialPolicy;
import com.alicp.jetcache.anno.config.EnableMethodCache;
import com.alicp.jetcache.anno.support.GlobalCacheConfig;
import com.alicp.jetcache.anno.support.JetCacheBaseBeans;
import com.alicp.jetcache.embedded.CaffeineCacheBuilder;
import com.alicp.jetcache.external.ExternalCacheBuilder;
import com.alicp.jetcache.redis.RedisCacheBuilder;
import com.alicp.jetcache.redis.lettuce.JetCacheCodec;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import com.alicp.jetcache.support.DecoderMap;
import com.alicp.jetcache.support.Fastjson2KeyConvertor;
import com.alicp.jetcache.support.Fastjson2ValueDecoder;
import com.alicp.jetcache.support.Fastjson2ValueEncoder;
import com.alicp.jetcache.support.Kryo5ValueDecoder;
import com.alicp.jetcache.support.Kryo5ValueEncoder;
import com.alicp.jetcache.template.QuickConfig;
import io.lettuce.core.cluster.RedisClusterClient;
import io.tieredcache.bench.data.Query;
import io.tieredcache.bench.data.Shape;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Import;
import redis.clients.jedis.UnifiedJedis;

/** JetCache's {@code @Cached} in Spring, with Caffeine and without statistics. */
final class JetCache implements Subject {
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final Settings settings;
    private final Runnable closeClient;
    private final Cache<Long, Object> cache;
    private final Catalog catalog;

    @EnableMethodCache(basePackages = "io.tieredcache.bench", proxyTargetClass = true)
    @Import(JetCacheBaseBeans.class)
    public static class Caching {}

    /** Its annotations find the cache of that name, which the constructor has made. */
    public static class Catalog extends Loader {
        @Cached(name = CACHE)
        public Object find(long id) {
            return database().load(id);
        }

        @Cached(name = CACHE)
        public Object find(long id, String region, int page) {
            return database().load(id);
        }

        @Cached(name = CACHE)
        public Object find(Query query) {
            return database().load(query.id());
        }

        @CacheInvalidate(name = CACHE)
        public void change(long id) {}
    }

    static JetCache overJedis(Settings settings) {
        UnifiedJedis jedis = settings.redis().jedis();
        return new JetCache(
                settings, RedisCacheBuilder.createRedisCacheBuilder().jedis(jedis), jedis::close);
    }

    static JetCache overLettuce(Settings settings) {
        var builder = RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder();
        if (settings.redis().isCluster()) {
            var client = RedisClusterClient.create(settings.redis().uri());
            builder.redisClient(client).pubSubConnection(client.connectPubSub(new JetCacheCodec()));
            return new JetCache(settings, builder, client::shutdown);
        }
        var client = io.lettuce.core.RedisClient.create(settings.redis().uri());
        builder.redisClient(client).pubSubConnection(client.connectPubSub(new JetCacheCodec()));
        return new JetCache(settings, builder, client::shutdown);
    }

    private JetCache(Settings settings, ExternalCacheBuilder<?> remote, Runnable closeClient) {
        this.settings = settings;
        this.closeClient = closeClient;
        Function<Object, Object> keys = key -> convert(key, settings.tiers());
        remote.setKeyConvertor(keys);
        remote.setBroadcastChannel(CACHE);

        chooseCodec(remote, settings.shape());
        GlobalCacheConfig config = new GlobalCacheConfig();
        config.setLocalCacheBuilders(Map.of(
                CacheConsts.DEFAULT_AREA,
                CaffeineCacheBuilder.createCaffeineCacheBuilder().keyConvertor(keys)));
        config.setRemoteCacheBuilders(Map.of(CacheConsts.DEFAULT_AREA, remote));
        context.registerBean(GlobalCacheConfig.class, () -> config);
        context.register(Caching.class, Catalog.class);
        context.refresh();
        cache = context.getBean(CacheManager.class)
                .getOrCreateCache(QuickConfig.newBuilder(CACHE)
                        .cacheType(
                                switch (settings.tiers()) {
                                    case LOCAL -> CacheType.LOCAL;
                                    case REDIS -> CacheType.REMOTE;
                                    case BOTH -> CacheType.BOTH;
                                })
                        .expire(Settings.TTL)
                        .localExpire(Settings.LOCAL_TTL)
                        .localLimit(settings.localEntries())
                        .syncLocal(settings.tiers() == Tiers.BOTH)
                        .build());
        catalog = context.getBean(Catalog.class);
        catalog.use(settings.database());
    }

    /** Fastjson2 is the quicker on JavaBeans, and Kryo on records. JetCache's Kryo can't write a UUID. */
    private static void chooseCodec(ExternalCacheBuilder<?> remote, Shape shape) {
        if (shape == Shape.MUTABLE_PRODUCT || shape == Shape.INVOICE) {
            DecoderMap.defaultInstance()
                    .register(SerialPolicy.IDENTITY_NUMBER_FASTJSON2, Fastjson2ValueDecoder.INSTANCE);
            remote.setValueEncoder(Fastjson2ValueEncoder.INSTANCE);
            remote.setValueDecoder(Fastjson2ValueDecoder.INSTANCE);
        } else {
            remote.setValueEncoder(Kryo5ValueEncoder.INSTANCE);
            remote.setValueDecoder(Kryo5ValueDecoder.INSTANCE);
        }
    }

    /** Quicker than a key expression, and than the default, which writes even a lone number as JSON. */
    private static Object convert(Object key, Tiers tiers) {
        Object parts = key;
        if (key instanceof Object[] arguments) {
            parts = arguments.length == 1 ? arguments[0] : Arrays.asList(arguments);
        }
        return parts instanceof Long || tiers == Tiers.LOCAL ? parts : Fastjson2KeyConvertor.INSTANCE.apply(parts);
    }

    @Override
    public LongFunction<Object> reader() {
        return switch (settings.usage()) {
            case PLAIN -> catalog::find;
            case THREE_ARGUMENTS -> id -> catalog.find(id, Query.REGION, Query.PAGE);
            case RECORD_KEY -> id -> catalog.find(Query.of(id));
            case PROGRAMMATIC -> {
                Function<Long, Object> loader = settings.database()::load;
                yield id -> cache.computeIfAbsent(id, loader);
            }
            default -> throw new UnsupportedOperationException("JetCache has no " + settings.usage());
        };
    }

    @Override
    public Map<Long, ?> getAll(Set<Long> ids) {
        return cache.getAll(ids);
    }

    @Override
    public void evict(long id) {
        catalog.change(id);
    }

    @Override
    public void close() {
        context.close();
        closeClient.run();
    }
}
