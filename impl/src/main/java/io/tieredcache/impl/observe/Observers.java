package io.tieredcache.impl.observe;

import static java.util.Objects.requireNonNull;

import io.tieredcache.CacheStatistics;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.engine.Tracing;
import jakarta.enterprise.inject.Instance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The metrics and tracing systems that the container offers. An adapter is loaded only if its API is there. */
public final class Observers {
    static final String LIBRARY = "io.tieredcache";

    private final String application;
    private final List<Figure<CacheStatistics>> ofEachCache = Figure.ofEachCache();
    private final List<Publisher> publishers = new ArrayList<>();
    /** The container's metrics systems can't be looked up before the start, so they get these then. */
    private final List<Consumer<Publisher>> publications = new ArrayList<>();

    public Observers(String application, Node node) {
        this.application = application;
        if (node.redisStatistics() != null) {
            publish(Figure.ofRedis(), Map.of(), () -> requireNonNull(node.redisStatistics()));
        }
        node.caches().forEach(this::add);
    }

    /** The predicate tells whether a class of that name exists. */
    public synchronized void start(Node node, Instance<Object> beans, Config config, Predicate<String> isPresent) {
        if (isPresent.test("org.eclipse.microprofile.metrics.MetricRegistry")) {
            use(MicroProfileMetrics.find(beans, node.chores()));
        }
        // MicroProfile Telemetry's own switch. Merely asking for the bean makes Payara 6 trace every request.
        if (config.getOptionalValue("otel.sdk.disabled", String.class)
                .filter(flag -> flag.strip().equalsIgnoreCase("false"))
                .isPresent()) {
            startTelemetry(node, beans, isPresent);
        }
    }

    private void startTelemetry(Node node, Instance<Object> beans, Predicate<String> isPresent) {
        // MicroProfile Telemetry 1 may show an application the tracing API alone.
        if (isPresent.test("io.opentelemetry.api.metrics.Meter")) {
            use(TelemetryMetrics.find(beans));
        }
        Tracing tracing = isPresent.test("io.opentelemetry.api.trace.Tracer") ? TelemetrySpans.find(beans) : null;
        if (tracing != null) {
            node.trace(tracing);
        }
    }

    public void add(Cache cache) {
        publish(ofEachCache, Map.of(Figure.CACHE, cache.name()), cache::statistics);
    }

    /** Publishes the figures, with these tags and the application's, until it stops. The supplier must not block. */
    public synchronized <S> void publish(List<Figure<S>> figures, Map<String, String> tags, Supplier<S> statistics) {
        Map<String, String> all = new HashMap<>(tags);
        all.put(Figure.APPLICATION, application);
        Consumer<Publisher> publication = publisher -> publisher.add(figures, all, statistics);
        publications.add(publication);
        publishers.forEach(publication);
    }

    public synchronized void close() {
        publishers.forEach(Publisher::close);
        publishers.clear();
    }

    private void use(@Nullable Publisher publisher) {
        if (publisher != null) {
            publishers.add(publisher);
            publications.forEach(publication -> publication.accept(publisher));
        }
    }
}
