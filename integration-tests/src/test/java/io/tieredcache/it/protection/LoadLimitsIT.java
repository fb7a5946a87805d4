package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheOverloadedException;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What reaches the database when the tiers are cold, and what callers get who can't have a load. */
@TestInstance(PER_CLASS)
class LoadLimitsIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode nodeA = site.start(node(site));
    private final CdiNode nodeB = site.start(node(site));
    private final Stock a = nodeA.bean(Stock.class);
    private final Stock b = nodeB.bean(Stock.class);
    private Pool pool;

    @ApplicationScoped
    public static class Stock {
        @Inject
        Rows rows;

        @Inject
        Stock self;

        @TieredCached(name = "plain")
        public String plain(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "combined", maxConcurrentLoads = "8")
        @HotKey(shards = 4)
        @DualKey
        public String combined(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "single", maxConcurrentLoads = "1", lockWait = "5m")
        public String single(String key) {
            return rows.read(key);
        }

        @TieredBatch(name = "single")
        public Map<String, String> singles(List<String> keys) {
            return keys.stream().collect(Collectors.toMap(key -> key, rows::read));
        }

        @TieredCached(name = "other", maxConcurrentLoads = "1", lockWait = "5m")
        public String other(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "paced", maxLoadRate = "100")
        public String paced(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "bounded", maxConcurrentLoads = "1", maxQueuedLoads = "2")
        public String bounded(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "full", maxConcurrentLoads = "1", maxQueuedLoads = "0", fallback = "spare")
        @DualKey
        public String full(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "impatient", maxConcurrentLoads = "2", lockWait = "100ms", fallback = "spare")
        public String impatient(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "stalling", maxConcurrentLoads = "1", lockWait = "500ms")
        public String stalling(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "pages")
        public String page(String key) {
            return "page of " + self.full(key);
        }

        String spare(String key) {
            return "spare";
        }
    }

    @ApplicationScoped
    public static class Mistaken {
        @TieredCached(fallback = "spare")
        public String find(String key) {
            return key;
        }

        String spare(long key) {
            return "spare";
        }
    }

    private static CdiNode.Builder node(Site site) {
        return site.node(Stock.class, Boundary.class)
                .weld(Narayana::install)
                .set("tieredcache.default.warm-up-keys", 0);
    }

    private static void awaitQueued(CdiNode node, String cache, int loads) {
        soon().until(() -> statistics(node, cache).queuedLoads() == loads);
    }

    /** Starts a load that stays in the database. */
    private Call<String> occupy(Function<String, String> method) {
        int before = pool.running.get();
        Call<String> call = Call.start(() -> method.apply(pool.key()));
        pool.awaitRunning(before + 1);
        return call;
    }

    @BeforeEach
    void openPool() {
        pool = new Pool(rows);
    }

    @AfterEach
    void drainPool() {
        pool.answerAll();
    }

    @ParameterizedTest
    @CsvSource({"plain, 64", "combined, 8"})
    void withRedisKilledAndCaffeineCold500CallersNeverExceedTheLimit(String cache, int limit) {
        try (Site own = new Site()) {
            // On a busy machine, starting the callers must not look like a database that hangs.
            CdiNode node = own.start(node(own).set("tieredcache.default.lock-wait", "5m"));
            Stock stock = node.bean(Stock.class);
            Pool database = new Pool(own.rows);
            List<String> keys = Stream.generate(database::key).limit(400).toList();
            own.redis.kill();

            Callers<String> callers = Callers.start(500, number -> {
                String key = keys.get(number % keys.size());
                return cache.equals("plain") ? stock.plain(key) : stock.combined(key);
            });
            // The queue is full behind the limit at each step of its way down.
            for (int queued = keys.size() - limit; queued > 0; queued -= 8) {
                awaitQueued(node, cache, queued);
                database.awaitRunning(limit);
                database.answer(8);
            }
            database.answerAll();

            assertThat(callers.results()).containsOnly("row");
            assertThat(database.peak).hasValue(limit);
            assertThat(keys).allMatch(key -> own.rows.loads(key) == 1);
        }
    }

    @Test
    void loadsTakeTheirTurnsInOrderAndABatchIsOne() {
        occupy(a::single);
        List<String> order = new CopyOnWriteArrayList<>();
        List<String> keys = Stream.generate(() -> rows.add("row")).limit(5).toList();
        keys.forEach(key -> rows.onRead(key, () -> String.valueOf(order.add(key))));

        Call.start(() -> a.single(keys.get(0)));
        awaitQueued(nodeA, "single", 1);
        Call.start(() -> a.singles(keys.subList(1, 4)));
        awaitQueued(nodeA, "single", 2);
        Call<String> last = Call.start(() -> a.single(keys.get(4)));
        awaitQueued(nodeA, "single", 3);
        pool.answerAll();

        last.result();
        assertThat(order).isEqualTo(keys);
    }

    @Test
    void aFullGateHoldsUpNeitherHitsNorOtherCachesNorOtherNodes() {
        String cached = rows.add("cached");
        b.single(cached);
        String key = rows.add("row");
        occupy(a::single);
        Call<String> queued = Call.start(() -> a.single(key));
        awaitQueued(nodeA, "single", 1);

        assertThat(a.single(cached)).isEqualTo("cached");
        assertThat(a.plain(rows.add("plain"))).isEqualTo("plain");
        assertThat(Call.start(() -> b.single(key)).result()).isEqualTo("row");
        pool.answerAll();

        assertThat(queued.result()).isEqualTo("row");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aLoadThatThrowsAndACallerThatIsInterruptedFreeTheirPlaces() {
        String failing = rows.add("row");
        rows.onRead(failing, () -> {
            throw new IllegalStateException("no row");
        });
        Gate load = rows.holdNextRead(failing);
        Call<String> first = Call.start(() -> a.single(failing));
        load.awaitArrival();
        String key = rows.add("row");
        Call<String> interrupted = Call.start(() -> a.single(key));
        awaitQueued(nodeA, "single", 1);
        Call<String> follower = Call.start(() -> a.single(key)).awaitParked();

        interrupted.thread().interrupt();
        assertThat(interrupted.failure()).isInstanceOf(CancellationException.class);
        load.open();

        assertThat(first.failure()).hasMessage("no row");
        assertThat(follower.result()).isEqualTo("row");
    }

    @Test
    void noMoreLoadsBeginThanTheRateAllows() {
        List<String> keys = Stream.generate(() -> rows.add("row")).limit(61).toList();
        long start = System.nanoTime();

        assertThat(Callers.start(keys.size(), number -> a.paced(keys.get(number)))
                        .results())
                .containsOnly("row");

        // An idle gate has saved up a tenth of a second: 11 begin at once, and the other 50 at 100 a second.
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
    }

    @Test
    void pastTheBoundOfTheQueueACallerGetsTheExceptionAndNothingIsCached() {
        occupy(a::bounded);
        Callers<String> queued = Callers.start(2, number -> a.bounded(pool.key()));
        awaitQueued(nodeA, "bounded", 2);
        String key = rows.add("row");

        assertThat(Callers.start(10, number -> a.bounded(key)).failures())
                .allSatisfy(failure -> assertThat(failure)
                        .isInstanceOfSatisfying(
                                CacheOverloadedException.class,
                                refusal -> assertThat(refusal.cache()).isEqualTo("bounded")));
        assertThat(rows.loads(key)).isZero();
        assertThat(statistics(nodeA, "bounded").refused()).isEqualTo(10);
        pool.answerAll();

        assertThat(queued.results()).containsOnly("row");
        assertThat(a.bounded(key)).isEqualTo("row");
    }

    @Test
    void pastTheBoundAnAllowedOldValueComesBeforeTheFallbackAndAnEvictedOneDoesNot() {
        String expired = rows.add("old");
        String evicted = rows.add("old");
        List.of(expired, evicted).forEach(b::full);
        site.redis.admin().del(Site.entry("full", expired));
        nodeB.bean(TieredCaches.class).evict("full", evicted);
        Call<String> load = occupy(a::full);
        long failures = statistics(nodeA, "full").refreshFailures();

        assertThat(a.full(expired)).isEqualTo("old");
        assertThat(a.full(evicted)).isEqualTo("spare");

        soon().until(() -> statistics(nodeA, "full").refreshFailures() > failures);
        assertThat(rows.loads(expired)).isOne();
        pool.answerAll();
        load.result();
    }

    @Test
    void neitherAFallbackNorAResultThatWasMadeFromItIsCached() {
        Call<String> load = occupy(a::full);
        String key = rows.add("row");

        assertThat(a.full(key)).isEqualTo("spare");
        assertThat(a.page(key)).isEqualTo("page of spare");
        pool.answerAll();
        load.result();

        assertThat(a.page(key)).isEqualTo("page of row");
    }

    @Test
    void aFallbackThatDoesNotFitFailsTheDeployment() {
        assertThatThrownBy(() -> site.start(Mistaken.class))
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll("Mistaken", "find", "its fallback needs", "spare");
    }

    @Test
    void waitersPastLockWaitTakeTheFallbackWhileOneLoads() {
        String key = pool.key();
        Call<String> first = Call.start(() -> a.impatient(key));
        pool.awaitRunning(1);

        List<Call<String>> waiters =
                Callers.start(10, number -> a.impatient(key)).calls();
        soon().until(() -> waiters.stream().filter(Call::isDone).count() >= 9);
        pool.answerAll();

        assertThat(first.result()).isEqualTo("row");
        assertThat(waiters.stream().map(Call::result).filter("spare"::equals)).hasSizeGreaterThanOrEqualTo(9);
        assertThat(a.impatient(key)).isEqualTo("row");
    }

    @Test
    void callersWithAFallbackNeverWidenTheLimitHoweverSlowTheLoads() {
        List<Call<String>> loads = List.of(occupy(a::impatient), occupy(a::impatient));

        Callers<List<String>> callers = Callers.start(
                4,
                number -> Stream.generate(() -> a.impatient(rows.add("row")))
                        .limit(5)
                        .toList());

        assertThat(callers.results()).allSatisfy(results -> assertThat(results).containsOnly("spare"));
        pool.answerAll();
        loads.forEach(Call::result);
    }

    @Test
    void aCallThatIsNestedInItsOwnCacheDoesNotQueueBehindItselfOrThoseWhoWaitForIt() {
        String inner = rows.add("inner");
        String outer = rows.add("outer");
        rows.onRead(outer, () -> "outer of " + a.single(inner));
        Gate load = rows.holdNextRead(outer);
        Call<String> nested = Call.start(() -> a.single(outer));
        load.awaitArrival();
        Call<String> queued = Call.start(() -> a.single(inner));
        awaitQueued(nodeA, "single", 1);

        load.open();

        assertThat(nested.result()).isEqualTo("outer of inner");
        assertThat(queued.result()).isEqualTo("inner");
        assertThat(rows.loads(inner)).isOne();
    }

    @Test
    void twoCachesThatCallEachOtherDoNotDeadlock() {
        String left = rows.add("");
        String right = rows.add("");
        rows.onRead(left, () -> a.other(rows.add("left")));
        rows.onRead(right, () -> a.single(rows.add("right")));
        List<Gate> loads = List.of(rows.holdNextRead(left), rows.holdNextRead(right));
        Call<String> first = Call.start(() -> a.single(left));
        Call<String> second = Call.start(() -> a.other(right));
        loads.forEach(Gate::awaitArrival);

        loads.forEach(Gate::open);

        assertThat(List.of(first.result(), second.result())).containsExactly("left", "right");
    }

    @Test
    void aCallThatIsNestedInAnotherCacheKeepsToTheLimit() {
        occupy(a::single);
        String outer = rows.add("");
        rows.onRead(outer, () -> a.single(pool.key()));

        Call<String> nested = Call.start(() -> a.plain(outer));
        awaitQueued(nodeA, "single", 1);
        pool.answerAll();

        assertThat(nested.result()).isEqualTo("row");
        assertThat(pool.peak).hasValue(1);
    }

    @Test
    void aCallThatIsNestedThroughAnotherThreadGetsALaneAfterLockWait() {
        String outer = rows.add("");
        rows.onRead(outer, () -> Call.start(() -> b.stalling(rows.add("inner"))).result());

        assertThat(b.stalling(outer)).isEqualTo("inner");
    }

    @Test
    void theLaneThatAStallHasOpenedClosesWhenLoadsEndAgain() {
        Call<String> hung = occupy(a::stalling);
        Callers<String> queued = Callers.start(20, number -> a.stalling(pool.key()));
        pool.awaitRunning(2);

        // From here on a load ends well within each lock-wait.
        pool.answer(1);
        hung.result();
        List<Integer> running = new ArrayList<>();
        for (int ended = 1; ended <= 15; ended++) {
            int done = ended;
            pool.answer(1);
            soon().until(() -> queued.calls().stream().filter(Call::isDone).count() == done);
            running.add(20 - done - (int) statistics(nodeA, "stalling").queuedLoads());
        }
        pool.answerAll();

        assertThat(running).contains(1);
        assertThat(queued.results()).containsOnly("row");
    }

    @Test
    void aTransactionThatHasWrittenPassesSinceTheLoadsAheadMayWaitForItsLocks() {
        occupy(a::single);
        String key = rows.add("row");

        Call<String> writer = Call.start(() -> nodeA.bean(Boundary.class).run(() -> {
            nodeA.bean(TieredCaches.class).evict("single", key);
            return a.single(key);
        }));

        assertThat(writer.result()).isEqualTo("row");
    }

    @Test
    void aLimitThatIsRaisedLetsQueuedLoadsIn() {
        TieredCaches caches = nodeB.bean(TieredCaches.class);
        occupy(b::other);
        Call<String> queued = Call.start(() -> b.other(rows.add("row")));
        awaitQueued(nodeB, "other", 1);

        caches.set("other", "max-concurrent-loads", "2");

        assertThat(queued.result()).isEqualTo("row");
        caches.reset("other", "max-concurrent-loads");
        soon().until(() -> nodeA.bean(TieredCaches.class).settings("other").equals(caches.settings("other")));
    }
}
