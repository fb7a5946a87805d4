package io.tieredcache.it.shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredBatch;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What a batch costs as it grows. */
@TestInstance(PER_CLASS)
class BatchSizeIT {
    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final RedisCluster cluster = RedisCluster.start(3, 0, "--cluster-node-timeout", "60000");

    private long nextId;

    @ApplicationScoped
    public static class Numbers {
        private final AtomicInteger calls = new AtomicInteger();

        @TieredBatch(name = "numbers")
        public Map<Long, String> spell(List<Long> ids, int width) {
            calls.incrementAndGet();
            return ids.stream().collect(Collectors.toMap(id -> id, id -> "n".repeat(width) + id));
        }

        public int calls() {
            return calls.get();
        }
    }

    @Test
    void onOneServerTheRoundTripsAreTheSameForAnyNumberOfKeys() {
        try (CdiNode a = site.node(Numbers.class).start();
                CdiNode b = site.node(Numbers.class).start()) {
            IntStream.of(10, 1_000, 100_000).forEach(size -> assertCost(a, b, size));
        }
    }

    @Test
    void onOneServerTheMissesOfABatchShareTheirScripts() {
        try (CdiNode node = site.node(Numbers.class).start()) {
            Numbers numbers = node.bean(Numbers.class);
            numbers.spell(newIds(1), 1);
            site.redis.resetCommandCounts();
            List<Long> ids = newIds(1_000);

            numbers.spell(ids, 1);

            assertThat(site.redis.commandCount("evalsha"))
                    .as("32 leases or stores in each")
                    .isEqualTo(64);
            assertThat(ids)
                    .allMatch(id -> site.redis
                            .admin()
                            .get(Site.entry("numbers", id + ",1"))
                            .endsWith("n" + id + '"'));
        }
    }

    @Test
    void onAClusterEachRequestIsOnePipelinePerPrimary() {
        CdiNode.Builder node = site.node(Numbers.class)
                .set("tieredcache.redis.uri", cluster.nodes().get(0).uri())
                .set("tieredcache.redis.mode", "cluster");
        try (CdiNode a = node.start();
                CdiNode b = node.start()) {
            IntStream.of(10, 1_000, 100_000).forEach(size -> assertCost(a, b, size));

            List<Long> ids = newIds(1_000);
            a.bean(Numbers.class).spell(ids, 1);
            cluster.nodes().forEach(RedisServer::resetCommandCounts);
            b.bean(Numbers.class).spell(ids, 1);

            // A server reads its socket at least once per round trip; the rest are the nodes' health checks.
            assertThat(cluster.primaries()).hasSize(3).allSatisfy(primary -> {
                assertThat(socketReads(primary)).isLessThan(60);
                assertThat(primary.commandCount("get")).isGreaterThan(280);
            });
        }
    }

    @Test
    void aHugeBatchThatRedisStopsTakingHoldsNobodyUpAndEnds() {
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                CdiNode node = site.node(Numbers.class)
                        .set("tieredcache.redis.uri", proxy.uri())
                        .set("tieredcache.redis.timeout", "1s")
                        .start();
                FaultProxy.Hold stores = proxy.holdRequests(FaultProxy.Scope.ALL, "n".repeat(100))) {
            Numbers numbers = node.bean(Numbers.class);
            List<Long> ids = newIds(6_000);
            // More than the sockets' buffers take, so that writing blocks.
            Call<Map<Long, String>> huge = Call.start(() -> numbers.spell(ids, 5_000));
            stores.awaitHeld();

            List<Long> small = newIds(1);
            numbers.spell(small, 1);

            assertThat(site.copies("numbers", small.get(0) + ",1")).hasSize(1);
            assertThat(huge.result()).hasSize(6_000);
        }
    }

    private void assertCost(CdiNode a, CdiNode b, int size) {
        Numbers onA = a.bean(Numbers.class);
        Numbers onB = b.bean(Numbers.class);
        List<Long> ids = newIds(size);
        int calls = onA.calls();

        assertThat(Requests.of(a, () -> onA.spell(ids, 1)))
                .as("a miss leases and stores, and reads first unless a run of misses came before")
                .hasSizeBetween(2, 3)
                .containsOnly(size);
        assertThat(Requests.of(
                        b,
                        () -> assertThat(List.copyOf(onB.spell(ids, 1).values()))
                                .isEqualTo(ids.stream().map(id -> "n" + id).toList())))
                .as("a Redis hit")
                .containsExactly(size);
        assertThat(Requests.of(b, () -> onB.spell(ids, 1))).as("a local hit").isEmpty();

        assertThat(onA.calls()).isEqualTo(calls + 1);
        assertThat(onB.calls()).isZero();
    }

    private List<Long> newIds(int count) {
        nextId += count;
        return LongStream.range(nextId - count, nextId).boxed().toList();
    }

    private static long socketReads(RedisServer server) {
        return Long.parseLong(server.admin().info("stats").replaceAll("(?s).*total_reads_processed:(\\d+).*", "$1"));
    }
}
