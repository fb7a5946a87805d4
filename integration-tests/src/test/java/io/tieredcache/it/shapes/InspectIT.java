package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheStatistics;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.KeyReport;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(PER_CLASS)
class InspectIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode nodeA = site.start(Deals.class);
    private final CdiNode nodeB = site.start(Deals.class);
    private final Deals a = nodeA.bean(Deals.class);
    private final TieredCaches onA = nodeA.bean(TieredCaches.class);
    private final TieredCaches onB = nodeB.bean(TieredCaches.class);

    @ApplicationScoped
    public static class Deals {
        @Inject
        Rows rows;

        @TieredCached(name = "deals", ttl = "10m", localTtl = "2m", jitter = "0")
        @DualKey(backupTtl = "1h")
        @CacheTag(name = "region", from = "arg0")
        public String page(String region, int page) {
            return rows.read(region);
        }
    }

    @Test
    void itTellsEachTiersLifeAndLoadsAndFillsNothing() {
        String region = rows.add("v");
        String redisKey = Site.entry("deals", region + ",1");
        assertThat(onA.inspect("deals", region, 1)).isEqualTo(new KeyReport(redisKey, true, null, null, null, false));
        assertThat(rows.loads(region)).isZero();

        a.page(region, 1);
        CacheStatistics before = onB.statistics("deals");

        KeyReport report = onA.inspect("deals", region, 1);
        assertThat(report.local()).isBetween(Duration.ofMinutes(1), Duration.ofMinutes(2));
        assertThat(report.redis()).isBetween(Duration.ofMinutes(9), Duration.ofSeconds(601));
        assertThat(report.backup()).isBetween(Duration.ofMinutes(59), Duration.ofSeconds(3601));
        assertThat(onB.inspect("deals", region, 1).redis()).isNotNull();
        assertThat(onB.inspect("deals", region, 1).local()).isNull();
        assertThat(onB.statistics("deals")).isEqualTo(before);
    }

    @Test
    void entriesThatATagOrAClearHasVoidedDoNotCountThoughRedisHasThem() {
        for (Consumer<String> eviction :
                List.<Consumer<String>>of(region -> onA.evictTag("region", region), region -> onA.clear("deals"))) {
            String region = rows.add("v");
            a.page(region, 1);

            eviction.accept(region);

            assertThat(site.copies("deals", region)).hasSize(2);
            assertThat(onA.inspect("deals", region, 1))
                    .isEqualTo(new KeyReport(Site.entry("deals", region + ",1"), true, null, null, null, false));
        }
        String probe = rows.add("v");
        a.page(probe, 1);
        soon().until(() -> onB.inspect("deals", probe, 1).redis() != null);
    }

    @Test
    void itTellsAnUnreachableRedisFromAMissingEntry() {
        String region = rows.add("v");
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                CdiNode cutOff = site.node(Deals.class)
                        .set("tieredcache.redis.uri", proxy.uri())
                        .start()) {
            cutOff.bean(Deals.class).page(region, 1);
            proxy.refuse(FaultProxy.Scope.ALL);

            KeyReport report = cutOff.bean(TieredCaches.class).inspect("deals", region, 1);

            assertThat(report.redisReached()).isFalse();
            assertThat(report.local()).isPositive();
        }
    }

    @Test
    void partsThatMakeNoKeyOfTheCacheAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> onA.inspect("deals", "eu"))
                .withMessageContaining("The key of cache \"deals\" is");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> onA.inspect("deals", "x".repeat(100_000), 1))
                .withMessageContaining("Nothing is cached under such a key");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> onA.inspect("deal", "eu", 1))
                .withMessageContaining("the nearest is \"deals\"");
    }
}
