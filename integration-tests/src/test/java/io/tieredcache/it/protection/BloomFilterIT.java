package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.Jedis;

/** A key that does not exist costs nothing, and one that does is never refused. */
class BloomFilterIT {
    private static final long ROWS = 100;
    private static final long MISSING = -1;
    private static final long NEW = 1_000_000;
    private static final String FILTER = "shop:{items}:filter";

    @AutoClose
    private final Site site = new Site();

    private final Table table = new Table(ROWS);
    private final CdiNode.Builder node =
            Catalog.node(site, table).set("tieredcache.cache.items.bloom-expected-keys", 10_000);

    private CdiNode nodeA;
    private CdiNode nodeB;
    private Catalog a;
    private Catalog b;

    private void start(CdiNode.Builder builder) {
        nodeA = awaitFilter(site.start(builder));
        nodeB = awaitFilter(site.start(builder));
        a = nodeA.bean(Catalog.class);
        b = nodeB.bean(Catalog.class);
    }

    private static TieredCaches caches(CdiNode node) {
        return node.bean(TieredCaches.class);
    }

    private static boolean refuses(CdiNode node, long id) {
        return caches(node).inspect("items", id).filtered();
    }

    private static CdiNode awaitFilter(CdiNode node) {
        soon().until(() -> statistics(node, "items").filterBytes() > 0);
        return node;
    }

    private String filterId() {
        return site.redis.admin().getrange(FILTER, 0, 17);
    }

    @Test
    void aRefusedKeyCallsNeitherRedisNorTheMethodInAnyFormOfCall() {
        start(node);
        TieredCache<Long, String> items = caches(nodeB).cache("items", Long.class, String.class);
        site.redis.resetCommandCounts();

        assertThat(b.find(MISSING)).isNull();
        assertThat(b.lookUp(MISSING)).isEmpty();
        assertThat(b.findLater(MISSING).toCompletableFuture().join()).isNull();
        assertThat(b.findAll(List.of(MISSING, -2L))).isEmpty();
        assertThat(items.get(MISSING, table::read)).isNull();

        assertThat(table.reads).hasValue(0);
        assertThat(site.redis.commandCounts()).doesNotContainKeys("get", "mget", "set");
        assertThat(items.statistics().filtered()).isEqualTo(6);
        assertThat(items.statistics().localEntries()).isZero();
        assertThat(b.findAll(List.of(1L, MISSING, 2L))).containsOnlyKeys(1L, 2L);
        assertThat(table.reads).hasValue(2);
        assertThat(table.scans)
                .as("the second node took the first one's filter")
                .hasValue(1);
    }

    @Test
    void aKeyThatIsEvictedOrPutJoinsTheFilterOnEveryNodeAndOnThoseThatStartLater() {
        start(node);
        assertThat(b.find(NEW)).isNull();

        a.insert(NEW);
        a.save(NEW + 1);

        assertThat(a.findAll(List.of(NEW, NEW + 1))).hasSize(2);
        soon().until(() -> b.findAll(List.of(NEW, NEW + 1)).size() == 2);
        CdiNode late = awaitFilter(site.start(node));
        assertThat(late.bean(Catalog.class).findAll(List.of(NEW, NEW + 1))).hasSize(2);
        assertThat(List.of(nodeA, nodeB, late)).allMatch(each -> refuses(each, MISSING));
        assertThat(table.scans).hasValue(1);
    }

    @Test
    void whileTheFirstFilterIsBuiltAllKeysMayExistAndNoOtherNodeBuilds() {
        Gate scan = table.holdNextScan();
        nodeA = site.start(node);
        scan.awaitArrival();
        nodeB = site.start(node);

        assertThat(nodeA.bean(Catalog.class).find(MISSING)).isNull();
        assertThat(table.reads).hasValue(1);
        nodeB.bean(Catalog.class).insert(NEW);
        scan.open();

        assertThat(List.of(awaitFilter(nodeA), awaitFilter(nodeB)))
                .allMatch(each -> refuses(each, MISSING) && !refuses(each, NEW));
        assertThat(table.scans).hasValue(1);
    }

    @Test
    void rowsThatWereImportedAreFoundAfterAClear() {
        start(node);
        table.insert(NEW);
        assertThat(a.find(NEW)).isNull();
        Gate scan = table.holdNextScan();

        caches(nodeA).clear("items");

        assertThat(a.find(NEW)).isEqualTo(Table.row(NEW));
        soon().until(() -> b.find(NEW) != null);
        scan.open();
        assertThat(List.of(awaitFilter(nodeA), awaitFilter(nodeB)))
                .allMatch(each -> refuses(each, MISSING) && !refuses(each, NEW));
    }

    @Test
    void aBuildThatAClearOvertakesIsNotUsed() {
        start(node);
        Gate scan = table.holdNextScan();
        Call<Boolean> rebuild = Call.start(() -> caches(nodeA).rebuildFilter("items"));
        scan.awaitArrival();

        table.insert(NEW);
        caches(nodeB).clear("items");
        scan.open();

        assertThat(rebuild.result()).isFalse();
        assertThat(List.of(awaitFilter(nodeA), awaitFilter(nodeB))).noneMatch(each -> refuses(each, NEW));
    }

    @Test
    void aTransactionFindsTheRowThatItInsertedButCannotRebuild() {
        start(node.weld(Narayana::install));

        String own = nodeA.bean(Boundary.class).run(() -> {
            assertThat(a.find(NEW)).isNull();
            assertThat(table.reads).as("reads before it has written").hasValue(0);
            a.insert(NEW);
            assertThatThrownBy(() -> caches(nodeA).rebuildFilter("items"))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("after the commit");
            return a.find(NEW);
        });

        assertThat(own).isEqualTo(Table.row(NEW));
        assertThat(a.find(NEW)).isEqualTo(own);
        soon().until(() -> own.equals(b.find(NEW)));
    }

    @Test
    void aRebuildKeepsTheOldFilterInUseAndLosesNoInsertThatItsScanMissed() {
        start(node);
        table.insert(NEW);
        Gate scan = table.holdNextScan();
        Call<Boolean> rebuild = Call.start(() -> caches(nodeA).rebuildFilter("items"));
        scan.awaitArrival();

        a.insert(NEW + 1);
        b.insert(NEW + 2);
        assertThat(List.of(nodeA, nodeB)).allMatch(each -> refuses(each, NEW));
        scan.open();

        assertThat(rebuild.result()).isTrue();
        assertThat(refuses(nodeA, NEW)).isFalse();
        soon().until(() -> !refuses(nodeB, NEW));
        for (CdiNode each : List.of(nodeA, nodeB)) {
            assertThat(refuses(each, MISSING)).isTrue();
            assertThat(each.bean(Catalog.class).findAll(List.of(NEW, NEW + 1, NEW + 2)))
                    .hasSize(3);
        }
    }

    @Test
    void noRowIsRefusedWhileFiltersAreRebuiltAndDeletedDuringReadsAndInserts() {
        start(node.set("tieredcache.cache.items.local-enabled", false));
        AtomicBoolean running = new AtomicBoolean(true);
        AtomicLong next = new AtomicLong(NEW);
        Callers<Integer> users = Callers.start(2, number -> {
            Catalog catalog = number == 0 ? a : b;
            List<Long> own = new ArrayList<>(List.of(ROWS - 1));
            Random random = new Random(number);
            do {
                long id = next.getAndIncrement();
                catalog.insert(id);
                own.add(id);
                long earlier = own.get(random.nextInt(own.size()));
                assertThat(catalog.find(id)).isEqualTo(Table.row(id));
                assertThat(catalog.find(earlier)).isEqualTo(Table.row(earlier));
            } while (running.get());
            return own.size();
        });

        int rebuilt = 0;
        for (int round = 0; round < 60; round++) {
            if (round % 3 == 0) {
                String lost = List.of(FILTER, FILTER + "_next", "shop:{items}:control")
                        .get(round / 3 % 3);
                table.afterNextScan(() -> {
                    try (Jedis redis = site.redis.connect()) {
                        redis.del(lost);
                    }
                });
            }
            rebuilt += caches(round % 2 == 0 ? nodeA : nodeB).rebuildFilter("items") ? 1 : 0;
        }
        running.set(false);

        users.results();
        assertThat(rebuilt).isPositive();
        List<Long> all = LongStream.range(NEW, next.get()).boxed().toList();
        for (CdiNode each : List.of(nodeA, nodeB)) {
            soon().until(() -> refuses(each, MISSING)
                    && each.bean(Catalog.class).findAll(all).size() == all.size());
        }
    }

    enum Harm {
        DELETED,
        ZEROED,
        TRUNCATED,
        MORE_HASHES,
        OTHER_TYPE
    }

    @ParameterizedTest
    @EnumSource
    void aFilterThatIsLostOrDamagedInRedisIsBuiltAnew(Harm harm) {
        awaitFilter(site.start(node)).close();
        Jedis redis = site.redis.admin();
        switch (harm) {
            case DELETED -> redis.del(FILTER);
            case ZEROED -> redis.setrange(FILTER, 64, "\0".repeat(1000));
            case TRUNCATED -> redis.set(FILTER, redis.getrange(FILTER, 0, 63) + "short");
            case MORE_HASHES ->
                redis.setrange(FILTER, redis.getrange(FILTER, 0, 63).lastIndexOf(":07:"), ":09:");
            case OTHER_TYPE -> {
                redis.del(FILTER);
                redis.hset(FILTER, "a", "b");
            }
        }

        CdiNode next = awaitFilter(site.start(node));

        assertThat(LongStream.range(0, ROWS)).noneMatch(id -> refuses(next, id));
        assertThat(refuses(next, MISSING)).isTrue();
        assertThat(table.scans).hasValue(2);
    }

    @Test
    void aNodeThatMissedABroadcastFindsTheNewRowWithoutAScan() {
        try (FaultProxy proxy = FaultProxy.to(site.redis.port())) {
            nodeA = awaitFilter(site.start(node));
            nodeB = awaitFilter(site.start(node.set("tieredcache.redis.uri", proxy.uri())));
            proxy.refuse(FaultProxy.Scope.SUBSCRIBED);

            nodeA.bean(Catalog.class).insert(NEW);

            soon().until(() -> nodeB.bean(Catalog.class).find(NEW) != null);
            assertThat(refuses(awaitFilter(nodeB), NEW)).isFalse();
            assertThat(table.scans).hasValue(1);
            nodeB.close();
        }
    }

    @Test
    void withoutRedisTheFilterIsTrustedForLocalTtlAndThenBuiltAgain() {
        start(node.set("tieredcache.default.local-ttl", "1s"));

        site.redis.kill();
        a.insert(NEW);

        assertThat(a.find(NEW)).isEqualTo(Table.row(NEW));
        soon().until(() -> b.find(NEW) != null);
        soon().until(() -> statistics(nodeB, "items").filterBytes() == 0);
        site.redis.restart();
        soon().until(() -> refuses(nodeB, MISSING));
        assertThat(refuses(nodeB, NEW)).isFalse();
    }

    @Test
    void oneNodeRebuildsOnTheSchedule() {
        start(node.set("tieredcache.cache.items.bloom-rebuild-interval", "700ms"));
        Gate scan = table.holdNextScan();
        scan.awaitArrival();
        int scans = table.scans.get();
        table.insert(NEW);

        // Each node looks at the header twice a second.
        long looks = site.redis.commandCount("strlen");
        soon().until(() -> site.redis.commandCount("strlen") >= looks + 2);
        assertThat(table.scans).hasValue(scans);
        scan.open();

        soon().until(() -> a.find(NEW) != null && b.find(NEW) != null);
    }

    @Test
    void aFilterThatOverfillsIsBuiltLarger() {
        start(node.set("tieredcache.cache.items.bloom-expected-keys", ROWS));
        long bytes = statistics(nodeB, "items").filterBytes();

        LongStream.range(NEW, NEW + 3 * ROWS).forEach(a::insert);

        soon().until(() -> statistics(nodeB, "items").filterBytes() > 2 * bytes);
        assertThat(LongStream.range(NEW, NEW + 3 * ROWS)).allMatch(id -> b.find(id) != null);
        soon().until(() ->
                LongStream.range(-1000, 0).filter(id -> refuses(nodeB, id)).count() > 960);
    }

    @Test
    void aSourceThatFailsHalfwayGivesNoFilterAndIsTriedAgain() {
        try (Log log = Log.capture()) {
            table.afterNextScan(() -> {
                table.insert(NEW);
                throw new IllegalStateException("the cursor broke");
            });

            nodeA = awaitFilter(site.start(node));

            assertThat(refuses(nodeA, NEW)).isFalse();
            assertThat(log.warnings("Bloom filter of cache items"))
                    .singleElement()
                    .asString()
                    .contains("cursor broke");
        }
    }

    @Test
    void itGuardsShardsAndBackupsToo() {
        start(node.set("tieredcache.cache.deals.bloom-expected-keys", 10_000));
        soon().until(() -> statistics(nodeB, "deals").filterBytes() > 0);

        assertThat(b.deal(NEW)).isNull();
        assertThat(table.reads).hasValue(0);
        assertThat(site.redis.admin().keys("*deals:*")).isEmpty();
        a.insert(NEW);

        soon().until(() -> b.deal(NEW) != null);
        assertThat(site.copies("deals", "" + NEW)).contains(Site.entry("deals", "" + NEW) + "_backup");
    }

    @Test
    void eachListedTenantHasItsOwnKeysAndNoOtherIsRefused() {
        table.tenants.addAll(List.of("north", "south|\n"));
        Tenants.as("north", () -> table.insert(NEW));
        Tenants.as("west", () -> table.insert(NEW));
        start(node);

        assertThat(Tenants.as("south|\n", () -> b.find(NEW))).isNull();
        assertThat(table.reads).hasValue(0);
        assertThat(Tenants.as("north", () -> b.find(NEW))).isEqualTo("north's row " + NEW);
        assertThat(Tenants.as("west", () -> b.find(NEW))).isEqualTo("west's row " + NEW);
        assertThat(refuses(nodeB, NEW)).isFalse();

        Tenants.as("south|\n", () -> a.save(NEW + 1));
        soon().until(() -> Tenants.as("south|\n", () -> b.find(NEW + 1)) != null);
        assertThat(Tenants.as("north", () -> refuses(nodeB, NEW + 1))).isTrue();
    }

    @Test
    void itWorksOnCaffeineAlone() {
        nodeA = awaitFilter(site.start(node.set("tieredcache.redis.uri", "")));
        a = nodeA.bean(Catalog.class);
        Gate scan = table.holdNextScan();
        Call<Boolean> rebuild = Call.start(() -> caches(nodeA).rebuildFilter("items"));
        scan.awaitArrival();
        a.insert(NEW);
        scan.open();

        assertThat(rebuild.result()).isTrue();
        assertThat(a.find(MISSING)).isNull();
        assertThat(table.reads).hasValue(0);
        assertThat(a.find(NEW)).isEqualTo(Table.row(NEW));
        assertThat(filterId()).isEmpty();
    }

    @Test
    void aMillionKeysTakeAtMost1300KilobytesAndLetAtMost11InAThousandPass() {
        int keys = Integer.getInteger("bloom.keys", 1_000_000);
        table.size = keys;
        // Switched off, the tiers answer nothing, so that each key which passes the filter is a read of the table.
        node.set("tieredcache.cache.items.bloom-expected-keys", keys)
                .set("tieredcache.cache.items.local-enabled", false)
                .set("tieredcache.cache.items.remote-enabled", false);
        nodeA = site.start(node);
        soon().atMost(Duration.ofMinutes(5))
                .until(() -> statistics(nodeA, "items").filterBytes() > 0);
        nodeB = awaitFilter(site.start(node));
        b = nodeB.bean(Catalog.class);

        LongStream.range(keys, 2L * keys).forEach(b::find);
        double errorRate = table.reads.doubleValue() / keys;
        long refusedRows =
                LongStream.range(0, keys).filter(id -> b.find(id) == null).count();

        long inRedis = site.redis.admin().strlen(FILTER);
        long inHeap = statistics(nodeB, "items").filterBytes();
        System.out.printf(
                "Bloom filter of %,d keys: %,d bytes in the heap, %,d in Redis, %.3f%% passed, %d rows refused%n",
                keys, inHeap, inRedis, 100 * errorRate, refusedRows);
        assertThat(refusedRows).isZero();
        assertThat(errorRate).isBetween(0.001, 0.011);
        assertThat(List.of(inHeap, inRedis)).allMatch(bytes -> bytes <= 1.3 * keys);
        assertThat(table.scans).hasValue(1);
    }
}
