package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.smallrye.metrics.SharedMetricRegistries;
import io.smallrye.metrics.legacyapi.LegacyMetricsExtension;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.microprofile.metrics.MetricID;
import org.eclipse.microprofile.metrics.MetricRegistry;
import org.eclipse.microprofile.metrics.Tag;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** MicroProfile Metrics, as SmallRye implements it. */
class MetricsIT {
    private static final Tag PLAIN = new Tag("cache", "plain");

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode node =
            site.start(site.node(Shelf.class).weld(weld -> weld.addExtension(new LegacyMetricsExtension())));
    private final MetricRegistry registry = SharedMetricRegistries.getOrCreate(MetricRegistry.APPLICATION_SCOPE);

    private long count(String name, Tag... tags) {
        return registry.getCounter(id(name, tags)).getCount();
    }

    private static MetricID id(String name, Tag... tags) {
        return new MetricID(
                "tieredcache." + name,
                Stream.concat(Stream.of(new Tag("application", "shop")), Stream.of(tags))
                        .toArray(Tag[]::new));
    }

    private long gauge(String name) {
        return registry.getGauge(id(name, PLAIN)).getValue().longValue();
    }

    @Test
    void hitsPerTierMissesLoadsEvictionsAndSizeArePublished() {
        Shelf shelf = node.bean(Shelf.class);
        Shelf other = site.start(Shelf.class).bean(Shelf.class);
        for (int i = 0; i < 2; i++) {
            String key = rows.add("x".repeat(1000));
            other.plain(key);
            IntStream.range(0, 4).forEach(read -> shelf.plain(key));
        }
        for (int i = 0; i < 3; i++) {
            shelf.plain(rows.add("v1"));
        }
        rows.onRead("broken", () -> {
            Thread.sleep(20);
            throw new ArithmeticException();
        });
        assertThatThrownBy(() -> shelf.plain("broken")).isInstanceOf(ArithmeticException.class);
        shelf.writePlain("broken", "mended");

        soon().untilAsserted(() -> assertThat(count("evictions", PLAIN, new Tag("cause", "explicit")))
                .isOne());
        assertThat(count("requests", PLAIN, new Tag("outcome", "local"))).isEqualTo(6);
        assertThat(count("requests", PLAIN, new Tag("outcome", "redis"))).isEqualTo(2);
        assertThat(count("requests", PLAIN, new Tag("outcome", "miss"))).isEqualTo(4);
        assertThat(count("loads", PLAIN)).isEqualTo(4);
        assertThat(count("load.failures", PLAIN)).isOne();
        assertThat(count("loads", new Tag("cache", "dual"))).isZero();
        assertThat(gauge("local.entries")).isEqualTo(5);
        assertThat(gauge("local.bytes")).isBetween(2000L, 8000L);
        assertThat(count("load.microseconds", PLAIN)).isGreaterThanOrEqualTo(19_000);
    }

    @Test
    void amongVeryManyCachesASeriesAppearsWithItsFirstValue() {
        TieredCaches caches = node.bean(TieredCaches.class);
        IntStream.range(0, 100).forEach(number -> caches.cache("many-" + number, String.class, String.class));
        Tag last = new Tag("cache", "many-99");

        caches.cache("many-99", String.class, String.class).get("key", key -> key);

        soon().until(() -> registry.getCounter(id("loads", last)) != null && count("loads", last) == 1);
        assertThat(registry.getCounter(id("puts", last))).isNull();
        assertThat(count("puts", new Tag("cache", "many-0"))).isZero();
    }

    @Test
    void aCacheMadeInCodeIsPublishedAndUndeployingRemovesAllMetrics() {
        node.bean(TieredCaches.class).cache("late", String.class, String.class).get("key", key -> key);
        soon().until(() -> count("loads", new Tag("cache", "late")) == 1);

        node.close();

        assertThat(registry.getNames()).noneMatch(name -> name.startsWith("tieredcache"));
    }
}
