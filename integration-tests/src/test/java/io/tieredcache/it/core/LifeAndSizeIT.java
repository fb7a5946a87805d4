package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.smallrye.config.EnvConfigSource;
import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How long entries live and how much a node holds, as MicroProfile Config says. */
@TestInstance(PER_CLASS)
class LifeAndSizeIT {
    /** What a key may have aged on a busy machine between its write and the test's look. */
    private static final Duration SLACK = Duration.ofSeconds(30);

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;

    @ApplicationScoped
    public static class Annotated {
        @TieredCached(name = "annotated", ttl = "3h")
        public String annotated(String key) {
            return key;
        }

        @TieredCached(name = "overridden", ttl = "3h")
        public String overridden(String key) {
            return key;
        }
    }

    private CdiNode startWith(String... defaults) {
        CdiNode.Builder node = site.node(Shelf.class).set("tieredcache.default.backup-ttl", "2d");
        for (String setting : defaults) {
            String[] parts = setting.split("=", 2);
            node.set("tieredcache.default." + parts[0], parts[1]);
        }
        return node.start();
    }

    private void assertLife(String name, Duration life) {
        assertThat(site.life(name)).as(name).isBetween(life.minus(SLACK), life);
    }

    @Test
    void theCachesPropertyBeatsTheAnnotationWhichBeatsTheDefault() {
        try (CdiNode node = site.node(Shelf.class, Annotated.class)
                .set("tieredcache.default.jitter", "0%")
                .set("tieredcache.default.ttl", " 2H ")
                .set("tieredcache.default.backup-ttl", "2d")
                .set("tieredcache.cache.overridden.ttl", "PT4H")
                .set("tieredcache.cache.dual.backup-ttl", "1d")
                .start()) {
            String key = rows.add("v1");
            node.bean(Shelf.class).dual(key);
            node.bean(Annotated.class).annotated(key);
            node.bean(Annotated.class).overridden(key);

            assertLife(Site.entry("dual", key), Duration.ofHours(2));
            assertLife(Site.entry("annotated", key), Duration.ofHours(3));
            assertLife(Site.entry("overridden", key), Duration.ofHours(4));
            assertLife(Site.entry("dual", key) + "_backup", Duration.ofDays(1));
        }
    }

    @Test
    void environmentVariablesAndProfilesSetLivesToo() {
        try (CdiNode node = site.node(Shelf.class)
                .sources(new EnvConfigSource(
                        Map.of("TIEREDCACHE_CACHE_PLAIN_TTL", "7h", "TIEREDCACHE_DEFAULT_JITTER", "0"), 300))
                .set("mp.config.profile", "prod")
                .set("%prod.tieredcache.cache.sharded.ttl", "8h")
                .set("%dev.tieredcache.cache.sharded.ttl", "1s")
                .start()) {
            String key = rows.add("v1");
            node.bean(Shelf.class).plain(key);
            node.bean(Shelf.class).sharded(key);

            assertLife(Site.entry("plain", key), Duration.ofHours(7));
            assertLife(Site.entry("sharded", key), Duration.ofHours(8));
        }
    }

    @Test
    void lockTimeoutIsTheLifeOfALease() {
        try (CdiNode node = startWith("lock-timeout=10m")) {
            String key = rows.add("");
            rows.onRead(key, () -> {
                assertLife(Site.entry("plain", key) + "_lease", Duration.ofMinutes(10));
                return "checked";
            });

            assertThat(node.bean(Shelf.class).plain(key)).isEqualTo("checked");
        }
    }

    @ParameterizedTest
    @CsvSource({"'ttl=10h', 120", "'ttl=10h jitter=50%', 300", "'ttl=10h jitter=1h', 60"})
    void jitterIsDrawnAnewForEachWriteOfOneKey(String settings, long extraMinutes) {
        try (CdiNode node = startWith(settings.split(" "))) {
            Shelf shelf = node.bean(Shelf.class);
            String key = rows.add("v1");
            Duration ttl = Duration.ofHours(10);
            Duration extra = Duration.ofMinutes(extraMinutes);

            List<Duration> lives = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                shelf.writePlain(key, "v1");
                shelf.plain(key);
                lives.add(site.life(Site.entry("plain", key)));
            }

            // 100 even draws all miss one quarter of their range once in 10^12 runs.
            assertThat(lives)
                    .allSatisfy(life -> assertThat(life).isBetween(ttl.minus(SLACK), ttl.plus(extra)))
                    .anyMatch(life -> life.compareTo(ttl.plus(extra.dividedBy(4))) < 0)
                    .anyMatch(life -> life.compareTo(ttl.plus(extra).minus(extra.dividedBy(4))) > 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"ttl=50m, PT1M", "ttl=50m null-ttl=7m, PT7M", "ttl=3m null-ttl=7m, PT3M"})
    void nullLivesForNullTtlAndAtMostTtl(String settings, Duration life) {
        try (CdiNode node = startWith((settings + " jitter=0").split(" "))) {
            String key = rows.add(null);

            assertThat(node.bean(Shelf.class).dual(key)).isNull();

            assertLife(Site.entry("dual", key), life);
            assertThat(site.copies("dual", key)).as("no backup").hasSize(1);
        }
    }

    @Test
    void aNullTtlOfZeroCachesNoNull() {
        try (CdiNode node = startWith("null-ttl=0")) {
            String key = rows.add(null);
            node.bean(Shelf.class).plain(key);
            rows.put(key, "v1");

            assertThat(node.bean(Shelf.class).plain(key)).isEqualTo("v1");
        }
    }

    @Test
    void aNullLeavesCaffeineWithItsNullTtl() {
        try (CdiNode node = startWith("null-ttl=200ms")) {
            String key = rows.add(null);
            node.bean(Shelf.class).plain(key);
            rows.put(key, "v1");

            soon().until(() -> "v1".equals(node.bean(Shelf.class).plain(key)));
        }
    }

    @Test
    void afterLocalTtlTheValueComesFromRedisAgainHoweverOftenItIsRead() {
        try (CdiNode node = startWith("local-ttl=200ms")) {
            String key = rows.add("v1");

            soon().until(() -> node.bean(Shelf.class).plain(key).equals("v1")
                    && Site.statistics(node, "plain").redisHits() >= 2);

            assertThat(Site.statistics(node, "plain").localHits()).isPositive();
            assertThat(rows.loads(key)).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLAIN", "SHARDED"})
    void noLocalEntryOrShardOutlivesTheEntryInRedis(Kind kind) {
        try (CdiNode loader = startWith("ttl=1s", "local-ttl=1h");
                CdiNode reader = startWith("ttl=1h", "local-ttl=1h")) {
            String key = rows.add("v1");
            soon().until(() -> {
                kind.write(loader.bean(Shelf.class), key, "v1");
                kind.read(loader.bean(Shelf.class), key);
                kind.read(reader.bean(Shelf.class), key);
                return site.life(Site.entry(kind.cache(), key)).toMinutes() == 0;
            });
            rows.put(key, "v2");

            soon().until(() -> site.copies(kind.cache(), key).isEmpty());

            assertThat(kind.read(reader.bean(Shelf.class), key)).isEqualTo("v2");
            assertThat(kind.read(loader.bean(Shelf.class), key)).isEqualTo("v2");
        }
    }

    @Test
    void caffeineIsBoundedByBytesAndWhatItDropsIsStillInRedis() {
        try (CdiNode node = startWith("local-max-size=256KB")) {
            Shelf shelf = node.bean(Shelf.class);
            List<String> large = Stream.generate(() -> rows.add("x".repeat(10_000)))
                    .limit(200)
                    .toList();

            large.forEach(shelf::plain);
            large.forEach(key -> shelf.dual(rows.add("x")));

            CacheStatistics statistics = Site.statistics(node, "plain");
            assertThat(statistics.localBytes()).isBetween(128L * 1024, 256L * 1024);
            assertThat(statistics.localEntries()).isBetween(10L, 26L);
            assertThat(statistics.sizeEvictions()).isEqualTo(200 - statistics.localEntries());
            assertThat(Site.statistics(node, "dual").localEntries())
                    .as("small values")
                    .isEqualTo(200);
            large.forEach(shelf::plain);
            assertThat(large).allMatch(key -> rows.loads(key) == 1);
        }
    }

    @Test
    void caffeineCanBeBoundedByEntries() {
        try (CdiNode node = startWith("local-max-entries=10")) {
            Stream.generate(() -> rows.add("x")).limit(100).forEach(node.bean(Shelf.class)::plain);

            assertThat(Site.statistics(node, "plain").localEntries()).isEqualTo(10);
        }
    }
}
