package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.KeyHits;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Site;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** The list of hot keys, a starting node's use of it, and preloading. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WarmUpIT {
    private static final String LIST = "shop:{items}:hot";

    /** Runs beside the other tests, since its first survey takes 15 seconds to come. */
    @AutoClose
    private static final Site SURVEYED = new Site();

    @AutoClose
    private final Site site = new Site();

    private final Table table = new Table(1200);
    private final CdiNode.Builder node = Catalog.node(site, table);

    @BeforeAll
    static void makeAKeyHot() {
        Catalog catalog = SURVEYED.start(Catalog.node(SURVEYED, new Table(10))).bean(Catalog.class);
        List.of(7, 7, 7).forEach(catalog::find);
    }

    private static List<Long> ids(long count) {
        return LongStream.range(0, count).boxed().toList();
    }

    /** Leaves a list in which the first ids are the hottest. */
    private void runPredecessor(int keys) {
        try (CdiNode predecessor = site.start(node)) {
            for (int count : List.of(keys, keys, Math.min(keys, 100), Math.min(keys, 100))) {
                predecessor.bean(Catalog.class).findAll(ids(count));
            }
        }
        table.reads.set(0);
    }

    private static double localHitRate(CdiNode node, Zipf load, int calls) {
        Catalog catalog = node.bean(Catalog.class);
        long before = statistics(node, "items").localHits();
        for (int call = 0; call < calls; call++) {
            catalog.find(load.next());
        }
        return (statistics(node, "items").localHits() - before) / (double) calls;
    }

    /** The first 2,000 calls stand for the first second; a longer second would only have more hits. */
    @ParameterizedTest
    @CsvSource({"100000, '', 500000", "100000, 3000, 100000"})
    void aRestartedNodeHasNineTenthsOfItsPredecessorsLocalHitRateFromItsFirstCalls(
            int keys, String maxEntries, int earlierCalls) {
        table.size = keys;
        node.set("tieredcache.cache.items.local-max-entries", maxEntries)
                .set("tieredcache.warm-up-timeout", "1m")
                .set("tieredcache.cache.items.ttl", "1h");
        Zipf load = new Zipf(keys);
        CdiNode predecessor = site.start(node);
        // In batches, which get through a long life sooner.
        for (int batch = 0; batch < earlierCalls / 200; batch++) {
            predecessor
                    .bean(Catalog.class)
                    .findAll(Stream.generate(load::next).limit(200).toList());
        }
        double before = localHitRate(predecessor, load, 4000);
        predecessor.close();

        double warm = localHitRate(site.start(node), load, 2000);
        double cold = localHitRate(site.start(node.set("tieredcache.default.warm-up-keys", 0)), load, 2000);

        System.out.printf(
                "Local hit rate on %,d keys: %.3f before the restart, %.3f warmed up, %.3f cold%n",
                keys, before, warm, cold);
        assertThat(warm).isGreaterThanOrEqualTo(0.9 * before);
        assertThat(cold).isLessThan(0.75 * before);
    }

    @Test
    void theHottestKeysAreReportedAndListedInRedisAtShutdown() {
        CdiNode running = site.start(node);
        Map.of(1L, 6, 2L, 20_000, 3L, 21, 4L, 1).forEach((id, calls) -> {
            for (int call = 0; call < calls; call++) {
                running.bean(Catalog.class).find(id);
            }
        });

        List<KeyHits> hottest = running.bean(TieredCaches.class).hottestKeys("items", 3);
        running.close();

        assertThat(hottest).extracting(KeyHits::key).containsExactly("2", "3", "1");
        assertThat(hottest.get(0).hits()).isBetween(12_000L, 28_000L);
        assertThat(hottest.get(1).hits()).isEqualTo(20);
        assertThat(site.redis.admin().get(LIST)).matches("1\n\\d+ 2\n20 3\n5 1\n0 4\n");
        assertThat(site.life(LIST)).isPositive();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aNodeThatGoesOnRunningListsItsKeysToo() {
        soon().until(() -> "1\n2 7\n".equals(SURVEYED.redis.admin().get(LIST)));
    }

    @Test
    void aCacheAmongManyIdleOnesIsWarmedPastAnEqualShareOfTheHeap() {
        int idle = 100;
        String value = "x".repeat((int) (Runtime.getRuntime().maxMemory() / 10 / idle / 50));
        try (CdiNode predecessor = site.start(node)) {
            TieredCache<Long, String> pages =
                    predecessor.bean(TieredCaches.class).cache("pages", Long.class, String.class);
            for (int round = 0; round < 2; round++) {
                ids(150).forEach(id -> pages.get(id, same -> value));
            }
        }
        TieredCaches caches = site.start(node).bean(TieredCaches.class);
        ids(idle).forEach(id -> caches.cache("idle" + id, Long.class, String.class));

        TieredCache<Long, String> pages = caches.cache("pages", Long.class, String.class);

        soon().until(() -> pages.statistics().localEntries() == 150);
    }

    @Test
    void aNodeIsWarmWhenItHasStartedAndHasCalledNoMethodForThat() {
        runPredecessor(1200);
        site.redis.admin().del(Site.entry("items", "5"));

        CdiNode next = site.start(node);

        assertThat(statistics(next, "items").warmedEntries()).isEqualTo(1199);
        assertThat(table.reads).hasValue(0);
        next.bean(Catalog.class).findAll(ids(1200));
        assertThat(statistics(next, "items").localHits()).isEqualTo(1199);
        assertThat(ids(50).stream()
                        .map(id -> next.bean(TieredCaches.class)
                                .inspect("items", id)
                                .local()
                                .toSeconds()))
                .as("local lives, which must not end together")
                .anyMatch(seconds -> seconds < 200)
                .anyMatch(seconds -> seconds > 230);
    }

    @Test
    void theListHasTheHottestKeysUpToItsLimitAndAnIdleNodeLeavesItAlone() {
        node.set("tieredcache.cache.items.warm-up-keys", 100);
        runPredecessor(1200);
        String list = site.redis.admin().get(LIST);

        CdiNode idle = site.start(node);
        assertThat(ids(100))
                .allMatch(
                        id -> idle.bean(TieredCaches.class).inspect("items", id).local() != null);
        assertThat(statistics(idle, "items").localEntries()).isEqualTo(100);
        idle.close();

        assertThat(site.redis.admin().get(LIST)).isEqualTo(list);
    }

    @Test
    void theWarmUpKeepsToItsRateAndTheStartToItsTimeout() {
        runPredecessor(1200);

        CdiNode next = site.start(
                node.set("tieredcache.cache.items.warm-up-rate", 10).set("tieredcache.warm-up-timeout", "10ms"));

        soon().until(() -> statistics(next, "items").warmedEntries() >= 20);
        assertThat(statistics(next, "items").warmedEntries()).isLessThan(200);
        assertThat(next.bean(Catalog.class).find(1199)).isEqualTo(Table.row(1199));
    }

    @Test
    void aValueThatIsEvictedOnItsWayToAWarmingNodeIsNotKept() {
        runPredecessor(1);
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                FaultProxy.Hold reply = proxy.holdReplies(FaultProxy.Scope.ALL, Table.row(0))) {
            CdiNode writer = site.start(node);
            CdiNode next = site.start(
                    node.set("tieredcache.redis.uri", proxy.uri()).set("tieredcache.warm-up-timeout", "10ms"));
            reply.awaitHeld();
            table.size = 0;

            writer.bean(TieredCaches.class).evict("items", 0L);
            reply.release();

            soon().until(() -> statistics(next, "items").warmedEntries() == 1);
            soon().until(() -> next.bean(Catalog.class).find(0) == null);
            next.close();
        }
    }

    @Test
    void tenantsShardsAndBackupsAreWarmedUp() {
        List<String> tenants = List.of("north", "south |\n\u2028");
        try (CdiNode predecessor = site.start(node)) {
            for (int round = 0; round < 2; round++) {
                tenants.forEach(tenant ->
                        Tenants.as(tenant, () -> predecessor.bean(Catalog.class).deal(1)));
            }
        }

        CdiNode next = site.start(node);

        for (String tenant : tenants) {
            assertThat(Tenants.as(tenant, () -> next.bean(Catalog.class).deal(1)))
                    .isEqualTo(tenant + "'s row 1");
        }
        assertThat(statistics(next, "deals").localHits()).isEqualTo(2);
        assertThat(next.bean(Catalog.class).deal(1)).isEqualTo("row 1");
    }

    @Test
    void aDamagedListOrAMissingRedisLeavesTheStartCold() {
        runPredecessor(2);
        Jedis redis = site.redis.admin();

        redis.set(LIST, "1\n9 not-a-number\nnonsense\n99999999999999999999 0\n5 1\n");
        assertThat(statistics(site.start(node), "items").warmedEntries()).isOne();
        redis.set(LIST, "2\n5 1\n");
        assertThat(statistics(site.start(node), "items").warmedEntries()).isZero();
        redis.del(LIST);
        redis.hset(LIST, "5", "1");
        CdiNode cold = site.start(node);
        cold.bean(Catalog.class).find(1);
        assertThat(statistics(cold, "items").redisHits()).isOne();
        site.redis.kill();
        assertThat(site.start(node).bean(Catalog.class).find(1)).isEqualTo(Table.row(1));
    }

    @Test
    void aPreloadFillsRedisInBatchesAndLogsItsProgress() {
        CdiNode loader = site.start(node);
        CdiNode other = site.start(node);

        try (Log log = Log.capture()) {
            assertThat(loader.bean(TieredCaches.class).preload("items")).isEqualTo(1200);
            assertThat(log.lines()).anyMatch(line -> line.matches("Cache items has preloaded 1.?200 of 1.?200 keys."));
        }

        assertThat(statistics(loader, "items").loads()).isEqualTo(3);
        assertThat(other.bean(Catalog.class).findAll(ids(1200))).hasSize(1200);
        assertThat(table.reads).hasValue(1200);
    }

    @Test
    void aPreloadTakesTheKeysThatItsSourceNamesInTheCallersScope() {
        CdiNode loader = site.start(node);

        long keys = Tenants.as("north", () -> loader.bean(TieredCaches.class).preload("deals"));

        assertThat(keys).isEqualTo(Catalog.DealKeys.ON_SALE);
        assertThat(site.redis.admin().keys("shop:{deals:north|*}_backup")).hasSize(Catalog.DealKeys.ON_SALE);
        assertThat(table.reads).hasValue(keys);
    }

    @Test
    void aPreloadWithoutASourceSaysSo() {
        TieredCaches caches =
                site.start(site.node(Catalog.class).weld(table::addTo)).bean(TieredCaches.class);

        assertThatThrownBy(() -> caches.preload("items"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("no KeySource");
    }
}
