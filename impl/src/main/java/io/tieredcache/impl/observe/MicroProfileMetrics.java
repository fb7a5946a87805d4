package io.tieredcache.impl.observe;

import io.tieredcache.CacheStatistics;
import io.tieredcache.impl.engine.Cache;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.util.AnnotationLiteral;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.annotation.RegistryType;
import org.jspecify.annotations.Nullable;

/** Publishes to MP Metrics. That has no callback counter, so counters are brought up to date by {@link #update}. */
public final class MicroProfileMetrics implements Publisher {
    private final MetricRegistry registry;

    /** Open Liberty gives all applications one registry, where caches of one name would share their metrics. */
    private final Tag namespace;

    private final List<MetricID> registered = new ArrayList<>();
    private final List<Runnable> updates = new ArrayList<>();

    private MicroProfileMetrics(MetricRegistry registry, String namespace) {
        this.registry = registry;
        this.namespace = new Tag("namespace", namespace);
    }

    /** Returns null where the API is present without an implementation. */
    public static @Nullable Publisher find(Instance<Object> beans, String namespace) {
        Instance<MetricRegistry> registry = beans.select(MetricRegistry.class, new ApplicationRegistry());
        return registry.isResolvable() ? new MicroProfileMetrics(registry.get(), namespace) : null;
    }

    @Override
    public synchronized void add(Cache cache) {
        try {
            publish(cache);
        } catch (IllegalArgumentException refused) {
            System.getLogger("io.tieredcache")
                    .log(
                            System.Logger.Level.WARNING,
                            "Cache {0} has no MicroProfile Metrics. If only some applications on this server set mp.metrics.appName, set mp.metrics.defaultAppName for the server. {1}",
                            cache.name(),
                            refused.getMessage());
        }
    }

    private void publish(Cache cache) {
        List<Consumer<CacheStatistics>> counters = new ArrayList<>();
        for (Figure figure : Figure.all()) {
            Metadata metadata = metadata(figure.name(), figure.description());
            Tag[] tags = register(figure.name(), cache, figure.tags());
            if (figure.counts()) {
                Counter counter = registry.counter(metadata, tags);
                long[] published = {0};
                counters.add(statistics -> {
                    long total = figure.value().applyAsLong(statistics);
                    counter.inc(total - published[0]);
                    published[0] = total;
                });
            } else {
                registry.gauge(metadata, cache, owner -> figure.value().applyAsLong(owner.statistics()), tags);
            }
        }
        cache.onLoad(
                registry.timer(
                        metadata(Figure.LOAD_TIME, "Time spent in the method"),
                        register(Figure.LOAD_TIME, cache, Map.of()))::update);
        updates.add(() -> {
            CacheStatistics statistics = cache.statistics();
            counters.forEach(counter -> counter.accept(statistics));
        });
    }

    @Override
    public synchronized void update() {
        updates.forEach(Runnable::run);
    }

    @Override
    public synchronized void close() {
        updates.clear();
        registered.forEach(registry::remove);
        registered.clear();
    }

    private Tag[] register(String name, Cache cache, Map<String, String> more) {
        List<Tag> all = new ArrayList<>(List.of(namespace, new Tag("cache", cache.name())));
        more.forEach((tag, value) -> all.add(new Tag(tag, value)));
        Tag[] tags = all.toArray(Tag[]::new);
        registered.add(new MetricID(name, tags));
        return tags;
    }

    private static Metadata metadata(String name, String description) {
        return Metadata.builder().withName(name).withDescription(description).build();
    }

    /** The unqualified registry can't be looked up on Open Liberty or Payara. */
    @SuppressWarnings("deprecation")
    private static final class ApplicationRegistry extends AnnotationLiteral<RegistryType> implements RegistryType {
        private static final long serialVersionUID = 1L;

        @Override
        public MetricRegistry.Type type() {
            return MetricRegistry.Type.APPLICATION;
        }
    }
}
