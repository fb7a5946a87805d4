package io.tieredcache.it.observe;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.opentelemetry.sdk.metrics.data.MetricData;
import io.smallrye.metrics.SharedMetricRegistries;
import io.smallrye.metrics.legacyapi.LegacyMetricsExtension;
import io.tieredcache.CacheOverloadedException;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import io.tieredcache.impl.observe.Figure;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each figure is read from both MP Metrics and OpenTelemetry. */
class FiguresIT {
    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final Telemetry telemetry = new Telemetry();

    private final Rows rows = site.rows;
    private final MetricRegistry registry = SharedMetricRegistries.getOrCreate(MetricRegistry.APPLICATION_SCOPE);

    @Test
    void outcomesBatchesFiltersTagsAndRefreshesAreCounted() {
        CdiNode node = site.start(observed());
        Catalog catalog = node.bean(Catalog.class);
        TieredCaches caches = node.bean(TieredCaches.class);
        List<String> keys = List.of(rows.add("a"), rows.add("b"), rows.add("c"));
        catalog.plain(keys.get(0));
        catalog.several(keys);
        IntStream.range(0, 3).forEach(read -> catalog.plain("absent"));
        site.redis.admin().set(Site.entry("plain", "damaged"), "not an entry");
        catalog.plain("damaged");
        soon().until(() -> caches.statistics("filtered").filterBytes() > 0);
        catalog.filtered("unknown");
        caches.evictTag("season");
        caches.set("dual", "local-enabled", "false");
        catalog.dual(keys.get(0));
        site.redis.admin().del(Site.entry("dual", keys.get(0)));
        catalog.dual(keys.get(0));

        expect(1, "requests", "cache=plain, outcome=local");
        expect(2, "requests", "cache=plain, outcome=null");
        expect(5, "requests", "cache=plain, outcome=miss");
        expect(4, "loads", "cache=plain");
        expect(1, "batch.loads", "cache=plain");
        expect(2, "batch.keys", "cache=plain");
        expect(1, "damaged", "cache=plain");
        expect(1, "requests", "cache=filtered, outcome=filtered");
        expect(caches.statistics("filtered").filterBytes(), "filter.bytes", "cache=filtered");
        expect(1, "filter.builds", "cache=filtered");
        expect(1, "evictions", "cache=tagged, cause=tag");
        expect(1, "requests", "cache=dual, outcome=backup");
        expect(1, "refreshes", "cache=dual");
        assertThat(telemetry.values().keySet().toString()).doesNotContain(keys);
    }

    @Test
    void waitsQueuesRefusalsAndOvertakenLoadsAreCounted() {
        CdiNode node = site.start(observed()
                .set("tieredcache.cache.plain.max-concurrent-loads", 1)
                .set("tieredcache.cache.plain.max-queued-loads", 1));
        Catalog catalog = node.bean(Catalog.class);
        String slow = rows.add("v1");
        Gate gate = rows.holdNextRead(slow);
        CompletableFuture<?> loader = inBackground(() -> catalog.plain(slow));
        gate.awaitArrival();
        CompletableFuture<?> queued = inBackground(() -> catalog.plain("queued"));
        CompletableFuture<?> waiter = inBackground(() -> catalog.plain(slow));
        expect(1, "queued.loads", "cache=plain");
        expect(1, "lock.waits", "cache=plain");
        assertThatThrownBy(() -> catalog.plain("one too many")).isInstanceOf(CacheOverloadedException.class);
        node.bean(TieredCaches.class).set("plain", "max-queued-loads", "off");
        node.bean(TieredCaches.class).evict("plain", slow);
        gate.open();
        CompletableFuture.allOf(loader, queued, waiter).join();

        expect(0, "queued.loads", "cache=plain");
        expect(1, "requests", "cache=plain, outcome=refused");
        expect(1, "stores.refused", "cache=plain");
    }

    @Test
    void warmUpAndWhatCaffeineDropsAreCounted() {
        CdiNode earlier = site.start(Catalog.class, Catalog.Keys.class);
        String popular = rows.add("v1");
        IntStream.range(0, 5).forEach(read -> earlier.bean(Catalog.class).plain(popular));
        earlier.close();
        TieredCaches caches = site.start(observed()
                        .set("tieredcache.cache.few.local-max-entries", 2)
                        .set("tieredcache.cache.brief.local-max-size", "1MB")
                        .set("tieredcache.cache.brief.local-ttl", "100ms"))
                .bean(TieredCaches.class);
        TieredCache<Integer, String> few = caches.cache("few", Integer.class, String.class);
        IntStream.range(0, 5).forEach(key -> few.get(key, String::valueOf));
        caches.cache("brief", Integer.class, String.class).get(1, String::valueOf);

        expect(1, "warmed", "cache=plain");
        expect(3, "evictions", "cache=few, cause=size");
        expect(2, "local.entries", "cache=few");
        expect(1, "evictions", "cache=brief, cause=expired");
        expect(1 << 20, "local.max.bytes", "cache=brief");
    }

    @Test
    void anOutageShowsInTheBreakerTheErrorsTheQueueAndTheSpans() {
        CdiNode node = site.start(observed());
        expect(0, "redis.breaker.open", "");

        site.redis.kill();
        assertThat(telemetry.trace(() -> node.bean(TieredCaches.class).evict("plain", "key")))
                .anyMatch(span -> span.getAttributes().toString().contains("unavailable"));

        expect(1, "redis.breaker.open", "");
        expect(1, "queued.evictions", "cache=plain");
        for (String counter : List.of("redis.errors", "redis.requests", "redis.microseconds")) {
            assertThat(telemetry.values().get(series(counter, ""))).isPositive();
        }

        site.redis.restart();

        expect(0, "redis.breaker.open", "");
        expect(0, "queued.evictions", "cache=plain");
    }

    @Test
    void bothSystemsHaveTheSameCountersAndGaugesUntilTheApplicationStops() {
        CdiNode node = site.start(observed());
        AtomicLong changes = new AtomicLong(3);
        node.bean(TieredCacheExtension.class)
                .deployment()
                .observers()
                .publish(
                        List.of(Figure.counter("more.changes", "Of another artifact", AtomicLong::get)),
                        Map.of(),
                        () -> changes);
        expect(3, "more.changes", "");

        assertThat(telemetry.values().keySet())
                .containsExactlyElementsOf(microProfile().keySet());
        assertThat(telemetry.metrics().stream()
                        .filter(metric -> !metric.getLongSumData().getPoints().isEmpty()
                                && metric.getLongSumData().isMonotonic())
                        .map(MetricData::getName))
                .containsExactlyInAnyOrderElementsOf(registry.getCounters().keySet().stream()
                        .map(id -> id.getName())
                        .distinct()
                        .toList());

        node.close();

        assertThat(telemetry.metrics()).isEmpty();
        assertThat(microProfile()).isEmpty();
    }

    @Test
    void openTelemetryIsLeftAloneWhileItIsDisabled() {
        Catalog catalog = site.start(observed().set("otel.sdk.disabled", "")).bean(Catalog.class);

        assertThat(telemetry.trace(() -> catalog.plain("key"))).isEmpty();
        assertThat(telemetry.metrics()).isEmpty();
    }

    private CdiNode.Builder observed() {
        return telemetry
                .addTo(site.node(Catalog.class, Catalog.Keys.class))
                .weld(weld -> weld.addExtension(new LegacyMetricsExtension()));
    }

    private void expect(long value, String name, String tags) {
        String series = series(name, tags);
        soon().untilAsserted(() -> {
            assertThat(telemetry.values().get(series))
                    .as("%s in OpenTelemetry", series)
                    .isEqualTo(value);
            assertThat(microProfile().get(series))
                    .as("%s in MP Metrics", series)
                    .isEqualTo(value);
        });
    }

    private static String series(String name, String tags) {
        return "tieredcache." + name + "{application=shop" + (tags.isEmpty() ? "" : ", ") + tags + "}";
    }

    private Map<String, Long> microProfile() {
        Map<String, Long> values = new TreeMap<>();
        registry.getCounters()
                .forEach((id, counter) -> values.put(id.getName() + new TreeMap<>(id.getTags()), counter.getCount()));
        registry.getGauges()
                .forEach((id, gauge) -> values.put(
                        id.getName() + new TreeMap<>(id.getTags()), ((Number) gauge.getValue()).longValue()));
        return values;
    }

    private static CompletableFuture<?> inBackground(Runnable call) {
        return CompletableFuture.runAsync(call, task -> new Thread(task).start());
    }
}
