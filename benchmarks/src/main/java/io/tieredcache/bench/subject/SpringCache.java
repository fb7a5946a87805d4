package io.tieredcache.bench.subject;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.tieredcache.bench.data.Query;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;
import redis.clients.jedis.HostAndPort;

/** Spring's {@code @Cacheable} over Caffeine, or over Redis with Lettuce and Jackson. It has no two-tier cache. */
public final class SpringCache implements Subject {
    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
    private final Settings settings;

    @EnableCaching(proxyTargetClass = true)
    public static class Caching {}

    public static class Catalog extends Loader {
        @Cacheable(CACHE)
        public Object find(long id) {
            return database().load(id);
        }

        @Cacheable(CACHE)
        public Object find(long id, String region, int page) {
            return database().load(id);
        }

        @Cacheable(CACHE)
        public Object find(Query query) {
            return database().load(query.id());
        }

        @Cacheable(CACHE)
        public CompletableFuture<Object> findLater(long id) {
            return CompletableFuture.completedFuture(database().load(id));
        }
    }

    SpringCache(Settings settings) {
        this.settings = settings;
        switch (settings.tiers()) {
            case LOCAL -> context.registerBean(CacheManager.class, this::caffeine);
            case REDIS -> {
                context.registerBean(LettuceConnectionFactory.class, this::lettuce);
                context.registerBean(CacheManager.class, this::redis);
            }
            case BOTH -> throw new UnsupportedOperationException("Spring Cache has one tier");
        }
        context.register(Caching.class, Catalog.class);
        context.refresh();
        context.getBean(Catalog.class).use(settings.database());
    }

    /** Starts a context with these beans, and a Caffeine for each cache that they name. */
    public static AnnotationConfigApplicationContext overCaffeine(Class<?>... beans) {
        AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
        context.registerBean(CacheManager.class, () -> new CaffeineCacheManager());
        context.register(Caching.class);
        context.register(beans);
        context.refresh();
        return context;
    }

    private CacheManager caffeine() {
        CaffeineCacheManager manager = new CaffeineCacheManager();
        manager.setCaffeine(
                Caffeine.newBuilder().maximumSize(settings.localEntries()).expireAfterWrite(Settings.LOCAL_TTL));
        manager.setAsyncCacheMode(settings.usage() == Usage.ASYNC);
        return manager;
    }

    private LettuceConnectionFactory lettuce() {
        HostAndPort address = settings.redis().address();
        return settings.redis().isCluster()
                ? new LettuceConnectionFactory(new RedisClusterConfiguration(List.of(address.toString())))
                : new LettuceConnectionFactory(address.getHost(), address.getPort());
    }

    private CacheManager redis() {
        Json json = new Json(settings.shape().type());
        RedisSerializer<Object> serializer = new RedisSerializer<>() {
            @Override
            public byte[] serialize(@Nullable Object value) {
                return json.encode(Objects.requireNonNull(value));
            }

            @Override
            public Object deserialize(byte @Nullable [] bytes) {
                return json.decode(Objects.requireNonNull(bytes));
            }
        };
        return RedisCacheManager.builder(context.getBean(RedisConnectionFactory.class))
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig()
                        .entryTtl(Settings.TTL)
                        .serializeValuesWith(SerializationPair.fromSerializer(serializer)))
                .build();
    }

    @Override
    public LongFunction<Object> reader() {
        Catalog catalog = context.getBean(Catalog.class);
        return switch (settings.usage()) {
            case PLAIN -> catalog::find;
            case THREE_ARGUMENTS -> id -> catalog.find(id, Query.REGION, Query.PAGE);
            case RECORD_KEY -> id -> catalog.find(Query.of(id));
            case ASYNC -> id -> catalog.findLater(id).join();
            case PROGRAMMATIC -> {
                Cache cache = Objects.requireNonNull(
                        context.getBean(CacheManager.class).getCache(CACHE));
                yield id -> Objects.requireNonNull(
                        cache.get(id, () -> settings.database().load(id)));
            }
            default -> throw new UnsupportedOperationException("Spring Cache has no " + settings.usage());
        };
    }

    @Override
    public void close() {
        context.close();
    }
}
