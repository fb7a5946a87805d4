package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lease holders that die, hang or are merely slow. */
@TestInstance(PER_CLASS)
class LeaseIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Shelf.class)
            .set("tieredcache.cache.plain.lock-wait", "10m")
            .set("tieredcache.cache.plain.lock-timeout", "1s")
            .set("tieredcache.cache.dual.lock-wait", "1s");
    private final Shelf a = site.start(node).bean(Shelf.class);
    private final Shelf b = site.start(node).bean(Shelf.class);
    private final Shelf c = site.start(node).bean(Shelf.class);

    @Test
    void aKilledHolderIsReplacedLongBeforeLockWaitEnds(@TempDir Path folder) throws IOException {
        String key = rows.add("from a survivor");
        Map<String, String> environment = Map.of(
                "TIEREDCACHE_REDIS_URI", site.redis.uri(),
                "TIEREDCACHE_REDIS_TIMEOUT", "20s",
                "TIEREDCACHE_NAMESPACE", "shop",
                "TIEREDCACHE_DEFAULT_LOCK_TIMEOUT", "2s");
        try (ChildNode holder = new ChildNode(folder, environment, key)) {
            holder.awaitLoad();
            Callers<String> waiting = Callers.start(20, i -> (i % 2 == 0 ? a : b).plain(key));
            waiting.calls().forEach(Call::awaitParked);
            assertThat(rows.loads(key)).isZero();

            holder.kill();

            assertThat(waiting.results()).containsOnly("from a survivor");
            assertThat(c.plain(key)).isEqualTo("from a survivor");
            assertThat(rows.loads(key)).isOne();
        }
    }

    @Test
    void entriesThatAClearHasOutdatedMakeNobodyWaitInAColdCache() {
        try (CdiNode alone = site.start(node)) {
            List<String> keys = Stream.generate(() -> rows.add("v1")).limit(100).toList();
            keys.forEach(alone.bean(Shelf.class)::plain);
            alone.bean(TieredCaches.class).clear("plain");

            keys.forEach(alone.bean(Shelf.class)::plain);

            assertThat(keys).allMatch(key -> rows.loads(key) == 2);
            assertThat(Site.statistics(alone, "plain").lockWaits()).isZero();
        }
    }

    @Test
    void aHealthyLoadThatOutlastsLockTimeoutKeepsItsLeaseAndIsCached() {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<String> slow = Call.start(() -> a.plain(key));
        load.awaitArrival();
        Call<String> waiter = Call.start(() -> b.plain(key));

        soon().during(Duration.ofMillis(2200)).until(() -> rows.loads(key) == 1);
        load.open();

        assertThat(List.of(slow.result(), waiter.result(), c.plain(key))).containsOnly("v1");
        assertThat(rows.loads(key)).isOne();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHungLoaderIsReplacedByOneWaiterAndCannotOverwriteIt(boolean sameNode) {
        String key = rows.add("hung");
        Gate load = rows.holdNextRead(key);
        Call<String> hung = Call.start(() -> a.dual(key));
        load.awaitArrival();
        rows.put(key, "relief");

        assertThat(Callers.start(20, i -> (sameNode ? a : b).dual(key)).results())
                .containsOnly("relief");
        load.open();

        assertThat(hung.result()).isEqualTo("hung");
        assertThat(List.of(a.dual(key), b.dual(key), c.dual(key))).containsOnly("relief");
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHolderWhoseLeaseLapsedCanNeitherStoreNorUnlock(boolean fails) {
        String key = rows.add("");
        String lease = Site.entry("plain", key) + "_lease";
        rows.onRead(key, () -> {
            if (fails) {
                throw new IllegalStateException("late");
            }
            return "late";
        });
        Gate firstLoad = rows.holdNextRead(key);
        Call<String> first = Call.start(() -> a.plain(key));
        firstLoad.awaitArrival();
        assertThat(site.redis.admin().del(lease)).isOne();
        rows.put(key, "successor");
        Gate secondLoad = rows.holdNextRead(key);
        Call<String> second = Call.start(() -> b.plain(key));
        secondLoad.awaitArrival();
        String successorsLease = site.redis.admin().get(lease);

        firstLoad.open();

        assertThat(fails ? first.failure().getMessage() : first.result()).isEqualTo("late");
        assertThat(site.redis.admin().get(lease)).isEqualTo(successorsLease);
        assertThat(site.copies("plain", key)).isEmpty();
        secondLoad.open();
        assertThat(List.of(second.result(), a.plain(key), c.plain(key))).containsOnly("successor");
    }

    @Test
    void aNodeThatStopsGivesUpItsLeases() {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        CdiNode stopping = site.start(site.node(Shelf.class).set("tieredcache.default.lock-timeout", "10m"));
        Shelf shelf = stopping.bean(Shelf.class);
        Call<String> holder = Call.start(() -> shelf.plain(key));
        load.awaitArrival();

        stopping.close();

        assertThat(Call.start(() -> b.plain(key)).result()).isEqualTo("v1");
        load.open();
        assertThat(holder.result()).isEqualTo("v1");
    }
}
