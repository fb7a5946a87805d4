package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Once an eviction has returned, the older value is gone for good. */
@TestInstance(PER_CLASS)
class FinalEvictionIT {
    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(site.redis.port());

    private final Rows rows = site.rows;
    private final CdiNode nodeA = site.start(Shelf.class);
    private final CdiNode nodeB = site.start(Shelf.class);
    private final CdiNode proxiedNode = site.start(site.node(Shelf.class).set("tieredcache.redis.uri", proxy.uri()));
    private final Shelf a = nodeA.bean(Shelf.class);
    private final Shelf b = nodeB.bean(Shelf.class);
    private final Shelf proxied = proxiedNode.bean(Shelf.class);

    /** Has no local tier, so it shows what Redis holds. */
    private final Shelf bare = site.start(site.node(Shelf.class).set("tieredcache.default.local-enabled", false))
            .bean(Shelf.class);

    @ParameterizedTest
    @EnumSource
    void aSlowLoadOvertakenByAnotherNodesWriteIsStaleInNoneOfAThousand(Kind kind) {
        assertThat(staleAfterOvertaking(1000, kind, key -> kind.write(b, key, "v2")))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aSlowLoadOvertakenOnItsOwnNodeIsNeverStale(Kind kind) {
        assertThat(staleAfterOvertaking(50, kind, key -> kind.write(a, key, "v2")))
                .isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aSlowLoadOvertakenByAClearOnItsOwnNodeIsNeverStale(Kind kind) {
        TieredCaches caches = nodeA.bean(TieredCaches.class);

        assertThat(staleAfterOvertaking(
                        20,
                        kind,
                        key -> {
                            rows.put(key, "v2");
                            caches.clear(kind.cache());
                        },
                        a))
                .isZero();
    }

    private int staleAfterOvertaking(int rounds, Kind kind, Consumer<String> write) {
        return staleAfterOvertaking(rounds, kind, write, a, bare, b);
    }

    private int staleAfterOvertaking(int rounds, Kind kind, Consumer<String> write, Shelf... readers) {
        int stale = 0;
        for (int round = 0; round < rounds; round++) {
            String key = rows.add("v1");
            Gate load = rows.holdNextRead(key);
            Call<String> slow = Call.start(() -> kind.read(a, key));
            load.awaitArrival();
            write.accept(key);
            load.open();
            assertThat(slow.result()).isEqualTo("v1");
            if (!Stream.of(readers).allMatch(shelf -> kind.read(shelf, key).equals("v2"))) {
                stale++;
            }
        }
        return stale;
    }

    @ParameterizedTest
    @EnumSource
    void anOvertakenLoadLeavesNothingInRedisAndIsCounted(Kind kind) {
        String key = rows.add("v1");
        long refused = Site.statistics(nodeA, kind.cache()).refusedStores();
        Gate load = rows.holdNextRead(key);
        Call<String> slow = Call.start(() -> kind.read(a, key));
        load.awaitArrival();

        kind.write(b, key, "v2");
        load.open();

        assertThat(slow.result()).isEqualTo("v1");
        assertThat(site.copies(kind.cache(), key)).isEmpty();
        assertThat(Site.statistics(nodeA, kind.cache()).refusedStores()).isEqualTo(refused + 1);
    }

    @ParameterizedTest
    @EnumSource
    void aLoadOvertakenByAnotherNodesClearNeverReachesThatNode(Kind kind) {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<String> slow = Call.start(() -> kind.read(a, key));
        load.awaitArrival();

        rows.put(key, "v2");
        nodeB.bean(TieredCaches.class).clear(kind.cache());
        load.open();

        assertThat(slow.result()).isEqualTo("v1");
        assertThat(kind.read(b, key)).isEqualTo("v2");
        soon().until(() -> kind.read(a, key).equals("v2"));
    }

    @ParameterizedTest
    @EnumSource
    void aCallAfterTheEvictionDoesNotJoinTheOlderLoad(Kind kind) {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<String> slow = Call.start(() -> kind.read(a, key));
        load.awaitArrival();

        kind.write(a, key, "v2");

        assertThat(kind.read(a, key)).isEqualTo("v2");
        load.open();
        assertThat(slow.result()).isEqualTo("v1");
        assertThat(List.of(kind.read(a, key), kind.read(bare, key))).containsOnly("v2");
    }

    @ParameterizedTest
    @EnumSource
    void anEvictionRemovesEveryCopyAndReachesEveryNode(Kind kind) {
        String key = rows.add("v1");
        List<Shelf> all = List.of(a, b, proxied, bare);
        all.forEach(shelf -> kind.read(shelf, key));
        soon().until(() -> kind.read(bare, key).equals("v1")
                && site.copies(kind.cache(), key).size() == kind.copies());
        assertThat(rows.loads(key)).isOne();

        kind.write(a, key, "v2");

        assertThat(site.copies(kind.cache(), key)).isEmpty();
        assertThat(kind.read(a, key)).isEqualTo("v2");
        soon().until(() -> all.stream().allMatch(shelf -> kind.read(shelf, key).equals("v2")));
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aReadDuringADelayedDeleteDoesNotBringTheOldValueBack(Kind kind) {
        String key = rows.add("v1");
        kind.read(a, key);
        Call<String> write;
        Call<String> read;
        try (FaultProxy.Hold delete = proxy.holdRequests(FaultProxy.Scope.ALL, key + "}_put")) {
            write = Call.start(() -> {
                kind.write(proxied, key, "v2");
                return kind.read(proxied, key);
            });
            delete.awaitHeld();
            read = Call.start(() -> kind.read(proxied, key));
            soon().until(() -> read.isDone() || read.thread().getState() != Thread.State.RUNNABLE);
            assertThat(write.isDone()).isFalse();
        }

        assertThat(write.result()).isEqualTo("v2");
        assertThat(read.result()).isIn("v1", "v2");
        assertThat(kind.read(proxied, key)).isEqualTo("v2");
    }

    @ParameterizedTest
    @EnumSource
    void aRedisReadThatAnEvictionOvertookDoesNotFillTheLocalTier(Kind kind) {
        String key = rows.add("overtaken");
        kind.read(a, key);
        Call<String> read;
        try (FaultProxy.Hold reply = proxy.holdReplies(FaultProxy.Scope.ALL, "overtaken")) {
            // Broadcasts arrive in order: when this entry is gone, the eviction before it has been heard.
            TieredCache<String, String> signal = signal(proxiedNode);
            signal.get("key", any -> "waiting");
            read = Call.start(() -> kind.read(proxied, key));
            reply.awaitHeld();

            kind.write(a, key, "v2");
            signal(nodeA).evict("key");
            soon().until(() -> signal.statistics().localEntries() == 0);
        }

        assertThat(read.result()).isIn("overtaken", "v2");
        assertThat(kind.read(proxied, key)).isEqualTo("v2");
        assertThat(IntStream.range(0, 30).mapToObj(i -> kind.read(bare, key))).containsOnly("v2");
    }

    private static TieredCache<String, String> signal(CdiNode node) {
        return node.bean(TieredCaches.class).cache("signal", String.class, String.class);
    }

    @ParameterizedTest
    @EnumSource
    void underConstantReadsNoWriteIsFollowedByAnOlderValue(Kind kind) {
        String key = rows.add("0");
        AtomicBoolean writing = new AtomicBoolean(true);
        List<Shelf> shelves = List.of(a, b, bare, bare);
        Callers<Integer> readers = Callers.start(shelves.size(), i -> {
            int reads = 0;
            for (; writing.get(); reads++) {
                kind.read(shelves.get(i), key);
                LockSupport.parkNanos(50_000);
            }
            return reads;
        });
        try {
            for (int version = 1; version <= 100; version++) {
                kind.write(a, key, "" + version);
                assertThat(kind.read(a, key)).isEqualTo("" + version);
            }
        } finally {
            writing.set(false);
        }

        assertThat(readers.results()).allMatch(reads -> reads > 0);
        soon().until(() ->
                shelves.stream().allMatch(shelf -> kind.read(shelf, key).equals("100")));
    }
}
