package io.tieredcache.bench.subject;

import io.smallrye.metrics.SharedMetricRegistries;
import io.smallrye.metrics.legacyapi.LegacyMetricsExtension;
import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.data.Query;
import io.tieredcache.fixtures.CdiNode;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.awaitility.Awaitility;
import org.eclipse.microprofile.metrics.MetricRegistry;

/** TieredCache in Weld, with MicroProfile Metrics on. */
public final class Ours implements Subject {
    private static final String OPTION = "tieredcache.cache." + CACHE + ".";

    private final Settings settings;
    private final CdiNode node;
    private final Loader bean;

    Ours(Settings settings) {
        this.settings = settings;
        CdiNode.Builder builder = node(settings.redis(), beanClass());
        settings.options().forEach((option, value) -> builder.set(OPTION + option, value));
        if (settings.tiers() == Tiers.REDIS) {
            builder.set(OPTION + "local-enabled", false);
        }
        switch (settings.usage()) {
            case VERSION -> builder.set(OPTION + "consistency", "version");
            case BLOOM -> builder.weld(weld -> weld.addBeanClass(Features.KnownIds.class));
            case KEY_SCOPE -> builder.weld(weld -> weld.addBeanClass(Features.Tenant.class));
            case TRANSACTION -> builder.weld(Jta::install);
            default -> {}
        }
        node = builder.start();
        bean = node.bean(beanClass());
        bean.use(settings.database());
        if (settings.usage() == Usage.BLOOM) {
            Awaitility.await("the filter")
                    .until(() ->
                            node.bean(TieredCaches.class).inspect(CACHE, -1L).filtered());
        }
        if (SharedMetricRegistries.getOrCreate(MetricRegistry.APPLICATION_SCOPE).getNames().stream()
                .noneMatch(name -> name.startsWith("tieredcache."))) {
            throw new IllegalStateException("TieredCache has registered no metrics");
        }
    }

    /** Returns a node with Redis and metrics. */
    public static CdiNode.Builder node(RedisSite redis, Class<?>... beans) {
        return CdiNode.with(beans)
                .redis(redis.uri(), "shop")
                .set("tieredcache.redis.mode", redis.isCluster() ? "cluster" : "standalone")
                .weld(weld -> weld.addExtension(new LegacyMetricsExtension()));
    }

    private Class<? extends Loader> beanClass() {
        return switch (settings.usage()) {
            case PLAIN, PROGRAMMATIC, VERSION, KEY_SCOPE, TRANSACTION -> Catalog.of(settings.shape());
            case THREE_ARGUMENTS -> Features.ThreeArguments.class;
            case RECORD_KEY -> Features.RecordKey.class;
            case ASYNC -> Features.Async.class;
            case HOT_KEY -> Features.Sharded.class;
            case DUAL_KEY -> Features.Dual.class;
            case TAGS -> Features.Tagged.class;
            case BLOOM -> Features.Filtered.class;
        };
    }

    @Override
    public LongFunction<Object> reader() {
        return switch (settings.usage()) {
            case PLAIN, VERSION, KEY_SCOPE, TRANSACTION -> ((Catalog<?>) bean)::find;
            case THREE_ARGUMENTS -> id -> ((Features.ThreeArguments) bean).find(id, Query.REGION, Query.PAGE);
            case RECORD_KEY -> id -> ((Features.RecordKey) bean).find(Query.of(id));
            case ASYNC -> id -> ((Features.Async) bean).find(id).join();
            case HOT_KEY -> ((Features.Sharded) bean)::find;
            case DUAL_KEY -> ((Features.Dual) bean)::find;
            case TAGS -> ((Features.Tagged) bean)::find;
            case BLOOM -> ((Features.Filtered) bean)::find;
            case PROGRAMMATIC -> {
                TieredCache<Long, Product> cache =
                        node.bean(TieredCaches.class).cache(CACHE, Long.class, Product.class);
                Function<Long, Product> loader =
                        id -> (Product) settings.database().load(id);
                yield id -> Objects.requireNonNull(cache.get(id, loader));
            }
        };
    }

    @Override
    public Map<Long, ?> getAll(Set<Long> ids) {
        return ((Catalog<?>) bean).findAll(ids);
    }

    @Override
    public void evict(long id) {
        ((Catalog<?>) bean).change(id);
    }

    /** Tells whether the usage's feature is in force for a key that has been read. It may evict the key. */
    public boolean appliesUsageTo(long id) throws Exception {
        TieredCaches caches = node.bean(TieredCaches.class);
        return switch (settings.usage()) {
            case HOT_KEY ->
                Objects.requireNonNull(caches.settings(CACHE).get("shards"))
                        .value()
                        .equals("4");
            case DUAL_KEY -> caches.inspect(CACHE, id).backup() != null;
            case KEY_SCOPE ->
                String.valueOf(caches.inspect(CACHE, id).redisKey()).contains(Features.Tenant.NAME);
            case TAGS -> {
                caches.evictTag("brand", ((Product) reader().apply(id)).brand());
                yield loadsOnRead(id);
            }
            case TRANSACTION -> {
                Jta.manager().begin();
                evict(id);
                Jta.manager().rollback();
                yield !loadsOnRead(id);
            }
            default -> true;
        };
    }

    private boolean loadsOnRead(long id) {
        long before = settings.database().loads();
        return reader().apply(id) != null && settings.database().loads() > before;
    }

    public CacheStatistics statistics() {
        return node.bean(TieredCaches.class).statistics(CACHE);
    }

    @Override
    public void close() {
        node.close();
    }
}
