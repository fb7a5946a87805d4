package io.tieredcache.impl.observe;

import io.tieredcache.impl.engine.Chores;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.util.AnnotationLiteral;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Metadata;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.eclipse.microprofile.metrics.annotation.RegistryType;
import org.jspecify.annotations.Nullable;

/** Publishes to MP Metrics. That has no callback counter, so the statistics are read every second. */
final class MicroProfileMetrics implements Publisher {
    private static final Duration TICK = Duration.ofSeconds(1);

    /** SmallRye scans all its series for each new one. So past this many, a series waits for its first value. */
    private static final int SERIES_AT_ONCE = 2000;

    private final MetricRegistry registry;
    private final List<MetricID> registered = new ArrayList<>();
    private final List<Runnable> updates = new ArrayList<>();
    private boolean warned;

    private MicroProfileMetrics(MetricRegistry registry) {
        this.registry = registry;
    }

    /** Returns null where the API is present without an implementation. */
    static @Nullable Publisher find(Instance<Object> beans, Chores chores) {
        Instance<MetricRegistry> registry = beans.select(MetricRegistry.class, new ApplicationRegistry());
        if (!registry.isResolvable()) {
            return null;
        }
        MicroProfileMetrics metrics = new MicroProfileMetrics(registry.get());
        chores.every(TICK, metrics::update);
        return metrics;
    }

    @Override
    public synchronized <S> void add(List<Figure<S>> figures, Map<String, String> tags, Supplier<S> statistics) {
        AtomicReference<S> latest = new AtomicReference<>(statistics.get());
        List<Series<S>> all = figures.stream()
                .map(figure -> new Series<>(figure, tags, latest))
                .toList();
        all.forEach(series -> series.update(registered.size() < SERIES_AT_ONCE ? Long.MIN_VALUE : Long.MAX_VALUE));
        updates.add(() -> {
            latest.set(statistics.get());
            all.forEach(series -> series.update(1));
        });
    }

    /** One figure with one set of tags. */
    private final class Series<S> {
        private final Figure<S> figure;
        private final Map<String, String> tags;
        private final AtomicReference<S> latest;
        private boolean tried;
        private @Nullable Counter counter;
        private long counted;

        Series(Figure<S> figure, Map<String, String> tags, AtomicReference<S> latest) {
            this.figure = figure;
            this.tags = tags;
            this.latest = latest;
        }

        void update(long leastToRegister) {
            long value = figure.value().applyAsLong(latest.get());
            if (!tried && value >= leastToRegister) {
                tried = true;
                tryToRegister();
            }
            if (counter != null && value > counted) {
                counter.inc(value - counted);
                counted = value;
            }
        }

        private void tryToRegister() {
            try {
                register();
            } catch (IllegalArgumentException refused) {
                // Open Liberty gives all applications one registry, in which a name has one set of tag names.
                if (!warned) {
                    warned = true;
                    System.getLogger(Observers.LIBRARY)
                            .log(
                                    Level.WARNING,
                                    "MicroProfile Metrics refuses the metrics of {0}. If only some applications on this server set"
                                            + " mp.metrics.appName, set mp.metrics.defaultAppName for the server. {1}",
                                    tags.get(Figure.APPLICATION),
                                    refused.getMessage());
                }
            }
        }

        private void register() {
            Metadata metadata = Metadata.builder()
                    .withName(figure.name())
                    .withDescription(figure.description())
                    .build();
            Tag[] all = Stream.concat(tags.entrySet().stream(), figure.tags().entrySet().stream())
                    .map(tag -> new Tag(tag.getKey(), tag.getValue()))
                    .toArray(Tag[]::new);
            registered.add(new MetricID(figure.name(), all));
            if (figure.counts()) {
                counter = registry.counter(metadata, all);
            } else {
                registry.gauge(metadata, latest, held -> figure.value().applyAsLong(held.get()), all);
            }
        }
    }

    @Override
    public synchronized void close() {
        updates.clear();
        registered.forEach(registry::remove);
        registered.clear();
    }

    private synchronized void update() {
        updates.forEach(Runnable::run);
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
