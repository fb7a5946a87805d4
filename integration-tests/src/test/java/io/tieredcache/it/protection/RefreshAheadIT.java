package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code refresh-after}, {@code local-refresh-after} and {@code soft-timeout}. */
@TestInstance(PER_CLASS)
class RefreshAheadIT {
    private static final Duration AGE = Duration.ofMillis(300);

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Prices.class, Tenants.class, Boundary.class)
            .weld(Narayana::install)
            .set("tieredcache.default.refresh-after", AGE)
            .set("tieredcache.default.max-concurrent-loads", 1000)
            .set("tieredcache.default.warm-up-keys", 0)
            .set("tieredcache.cache.remote.local-enabled", false);
    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final Prices a = nodeA.bean(Prices.class);
    private final Prices b = nodeB.bean(Prices.class);
    private final TieredCaches cachesA = nodeA.bean(TieredCaches.class);
    private final TieredCaches cachesB = nodeB.bean(TieredCaches.class);

    @ApplicationScoped
    public static class Prices {
        @Inject
        Rows rows;

        @TieredCached(name = "plain")
        public String plain(String key) {
            return rows.read(Tenants.current() == null ? key : Tenants.current() + key);
        }

        @TieredCached(name = "eternal", ttl = "never")
        public String eternal(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "remote")
        public String remote(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "combined", ttl = "never")
        @HotKey(shards = 4)
        @DualKey
        public String combined(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "transactional")
        @Transactional
        public String transactional(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "brief", ttl = "2s", jitter = "0", lockTimeout = "5m", lockWait = "5m")
        public String brief(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "flaky", lockTimeout = "200ms")
        public String flaky(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "small", maxValueSize = "1KB", nullTtl = "0")
        public String small(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "patient", softTimeout = "5m")
        public String patient(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "hasty", softTimeout = "100ms")
        public String hasty(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "mirrored", refreshAfter = "off", localRefreshAfter = "100ms", consistency = "ttl")
        public String mirrored(String key) {
            return rows.read(key);
        }
    }

    enum Kind {
        PLAIN,
        ETERNAL,
        REMOTE,
        COMBINED,
        TRANSACTIONAL;

        String cache() {
            return name().toLowerCase(Locale.ROOT);
        }

        String read(Prices prices, String key) {
            return switch (this) {
                case PLAIN -> prices.plain(key);
                case ETERNAL -> prices.eternal(key);
                case REMOTE -> prices.remote(key);
                case COMBINED -> prices.combined(key);
                case TRANSACTIONAL -> prices.transactional(key);
            };
        }
    }

    /** No event tells that an entry has aged. */
    private static void age() {
        soon().pollDelay(AGE.plusMillis(20)).until(() -> true);
    }

    private static String broken() {
        throw new IllegalStateException("the database is down");
    }

    @ParameterizedTest
    @EnumSource
    void aKeyThatIsReadIsRefreshedOnceInTheDeploymentAndNoCallerWaits(Kind kind) {
        String key = rows.add("v1");
        String unread = rows.add("v1");
        kind.read(a, unread);
        kind.read(a, key);
        age();
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        assertThat(Callers.start(20, number -> kind.read(number % 2 == 0 ? a : b, key))
                        .results())
                .containsOnly("v1");
        refresh.awaitArrival();
        assertThat(List.of(kind.read(a, key), kind.read(b, key))).containsOnly("v1");
        assertThat(rows.loads(key)).isEqualTo(2);
        refresh.open();

        soon().until(() -> kind.read(a, key).equals("v2") && kind.read(b, key).equals("v2"));
        assertThat(rows.loads(unread)).isOne();
        assertThat(statistics(nodeA, kind.cache()).refreshes()
                        + statistics(nodeB, kind.cache()).refreshes())
                .isPositive();
    }

    @Test
    void anEntryThatNeverExpiresStillLeavesRedisInTheEnd() {
        String key = rows.add("v1");
        a.eternal(key);

        assertThat(site.life(Site.entry("eternal", key))).isBetween(Duration.ofDays(6), Duration.ofDays(9));
    }

    @ParameterizedTest
    @EnumSource
    void anEvictedValueIsNeverAFallbackAndItsRefreshIsDropped(Kind kind) {
        String key = rows.add("v1");
        kind.read(a, key);
        age();
        Gate refresh = rows.holdNextRead(key);
        kind.read(a, key);
        refresh.awaitArrival();
        long refused = statistics(nodeA, kind.cache()).refusedStores();

        rows.onRead(key, RefreshAheadIT::broken);
        cachesA.evict(kind.cache(), key);
        assertThatThrownBy(() -> kind.read(a, key)).hasMessage("the database is down");
        refresh.open();
        soon().until(() -> statistics(nodeA, kind.cache()).refusedStores() > refused);

        assertThatThrownBy(() -> kind.read(a, key)).hasMessage("the database is down");
        assertThatThrownBy(() -> kind.read(b, key)).hasMessage("the database is down");
    }

    @Test
    void aFailingRefreshBacksOffAndRecovers() {
        String key = rows.add("v1");
        a.flaky(key);
        List<Long> attempts = new CopyOnWriteArrayList<>();
        rows.onRead(key, () -> {
            attempts.add(System.nanoTime());
            return attempts.size() <= 2 ? broken() : "v2";
        });

        try (Log log = Log.capture()) {
            soon().until(() -> !a.flaky(key).equals("v1"));
            assertThat(log.warnings("refresh of cache flaky")).hasSize(1);
        }

        assertThat(Duration.ofNanos(attempts.get(1) - attempts.get(0))).isGreaterThan(Duration.ofMillis(500));
        assertThat(Duration.ofNanos(attempts.get(2) - attempts.get(1))).isGreaterThan(Duration.ofSeconds(1));
        assertThat(statistics(nodeA, "flaky").refreshFailures()).isEqualTo(2);
    }

    @Test
    void theOldValueIsServedToItsEndAndThenNobodyWaitsForTheRefreshThatFailed() {
        String key = rows.add("v1");
        a.brief(key);
        rows.onRead(key, RefreshAheadIT::broken);

        // A caller that waited for the failed refresh's lease would do so for minutes.
        Throwable failure = Call.start(() -> {
                    soon().until(() -> !a.brief(key).equals("v1"));
                    return null;
                })
                .failure();

        assertThat(failure).hasMessage("the database is down");
        assertThat(statistics(nodeA, "brief").refreshFailures()).isPositive();
        assertThat(site.life(Site.entry("brief", key))).isLessThan(Duration.ofMillis(100));
    }

    @Test
    void aRefreshWhoseResultCannotBeStoredEndsTheOldValue() {
        String grown = rows.add("v1");
        String deleted = rows.add("v1");
        List.of(grown, deleted).forEach(a::small);
        rows.put(grown, "x".repeat(2000));
        rows.put(deleted, null);

        soon().until(() -> a.small(grown).length() == 2000 && a.small(deleted) == null);

        assertThat(site.copies("small", grown)).isEmpty();
        assertThat(site.copies("small", deleted)).isEmpty();
    }

    @Test
    void aNodeRunsAtMost64RefreshesAndTheOtherKeysHaveTheirTurnLater() {
        List<String> keys = Stream.generate(() -> rows.add("v1")).limit(100).toList();
        keys.forEach(a::plain);
        age();
        Gate database = new Gate();
        AtomicInteger begun = new AtomicInteger();
        keys.forEach(key -> rows.onRead(key, () -> {
            begun.incrementAndGet();
            database.pass();
            return "v2";
        }));

        soon().until(() -> keys.stream().map(a::plain).allMatch("v1"::equals) && begun.get() >= 64);
        age();
        assertThat(keys.stream().map(a::plain)).containsOnly("v1");
        assertThat(begun).hasValue(64);
        database.open();

        soon().until(() -> keys.stream().map(a::plain).allMatch("v2"::equals));
    }

    @Test
    void withinTheSoftTimeoutCallersOnEveryNodeGetTheNewValue() {
        String key = rows.add("v1");
        a.patient(key);
        age();
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        Call<String> first = Call.start(() -> a.patient(key));
        refresh.awaitArrival();
        Call<String> second = Call.start(() -> a.patient(key)).awaitParked();
        Call<String> elsewhere = Call.start(() -> b.patient(key)).awaitParked();
        refresh.open();

        assertThat(List.of(first.result(), second.result(), elsewhere.result())).containsOnly("v2");
    }

    @Test
    void pastTheSoftTimeoutCallersGetTheOldValueAndTheRefreshGoesOn() {
        String key = rows.add("v1");
        a.hasty(key);
        age();
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        assertThat(a.hasty(key)).isEqualTo("v1");
        refresh.awaitArrival();
        assertThat(b.hasty(key)).isEqualTo("v1");
        refresh.open();

        soon().until(() -> site.redis.admin().get(Site.entry("hasty", key)).contains("v2"));
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @Test
    void aCallerThatWaitsForARefreshWhichFailsGetsTheOldValueUnlessThatWasEvicted() {
        String kept = rows.add("v1");
        String evicted = rows.add("v1");
        List.of(kept, evicted).forEach(a::patient);
        age();
        List.of(kept, evicted).forEach(key -> rows.onRead(key, RefreshAheadIT::broken));
        Gate refresh = rows.holdNextRead(evicted);
        Call<String> waiting = Call.start(() -> a.patient(evicted));
        refresh.awaitArrival();

        cachesA.evict("patient", evicted);
        refresh.open();

        assertThat(a.patient(kept)).isEqualTo("v1");
        assertThat(waiting.failure()).hasMessage("the database is down");
    }

    @Test
    void aLocalRefreshTakesRedissValueInTheBackgroundAndCallsNoMethod() {
        String key = rows.add("v1");
        a.mirrored(key);

        cachesB.cache("mirrored", String.class, String.class).put(key, "v2");

        soon().until(() -> a.mirrored(key).equals("v2"));
        assertThat(rows.loads(key)).isOne();
        assertThat(statistics(nodeA, "mirrored").redisHits()).isZero();
    }

    @Test
    void aLocalRefreshCountsItsAgeFromTheLastFetch() {
        String key = rows.add("v1");
        a.mirrored(key);
        Duration age = Duration.ofMillis(100);
        site.redis.resetCommandCounts();

        long start = System.nanoTime();
        while (System.nanoTime() - start < 12 * age.toNanos()) {
            a.mirrored(key);
        }

        // Other tests' entries are not read meanwhile, so nothing renews them.
        long fetches = site.redis.commandCount("get");
        assertThat(fetches).isBetween(1L, 5 + (System.nanoTime() - start) / age.toNanos());
    }

    @Test
    void eachTenantsEntryIsRefreshedInTheBackgroundAsThatTenant() {
        String key = rows.add("nobody's");
        List<String> tenants = List.of("north", "south");
        for (String tenant : tenants) {
            rows.put(tenant + key, tenant + " v1");
            Tenants.as(tenant, () -> a.plain(key));
            rows.onRead(
                    tenant + key, () -> tenant + " on " + Thread.currentThread().getName());
        }

        for (String tenant : tenants) {
            soon().until(() -> !Tenants.as(tenant, () -> b.plain(key)).endsWith("v1"));
            assertThat(Tenants.as(tenant, () -> b.plain(key))).startsWith(tenant + " on tieredcache-background");
        }
        assertThat(rows.loads(key)).isZero();
    }

    @Test
    void aRefreshThatHangsIsReplacedAndCannotOverwriteItsSuccessor() {
        try (Site own = new Site()) {
            Prices prices = own.start(own.node(Prices.class)
                            .set("tieredcache.default.refresh-after", AGE)
                            .set("tieredcache.cache.flaky.lock-wait", "200ms"))
                    .bean(Prices.class);
            String key = own.rows.add("v1");
            prices.flaky(key);
            age();
            own.rows.put(key, "hung");
            Gate hung = own.rows.holdNextRead(key);
            prices.flaky(key);
            hung.awaitArrival();
            own.rows.put(key, "v2");

            soon().until(() -> prices.flaky(key).equals("v2"));
            hung.open();

            soon().during(AGE).until(() -> {
                assertThat(prices.flaky(key)).isEqualTo("v2");
                return true;
            });
        }
    }

    @Test
    void aLoaderThatIsAFunctionRefreshesOnOneCallersThreadWhileOthersGetTheOldValue() {
        TieredCache<String, String> cache = cachesA.cache("direct", String.class, String.class);
        String key = rows.add("v1");
        cache.get(key, rows::read);
        age();
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        Call<String> first = Call.start(() -> cache.get(key, rows::read));
        refresh.awaitArrival();
        assertThat(cache.get(key, rows::read)).isEqualTo("v1");
        refresh.open();

        assertThat(first.result()).isEqualTo("v2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNodeRefreshesWithoutRedisToo(boolean configured) {
        try (Site own = new Site()) {
            Prices prices = own.start(own.node(Prices.class)
                            .set("tieredcache.default.refresh-after", AGE)
                            .set("tieredcache.redis.uri", configured ? own.redis.uri() : ""))
                    .bean(Prices.class);
            String key = own.rows.add("v1");
            prices.eternal(key);
            own.redis.kill();
            own.rows.put(key, "v2");

            soon().until(() -> prices.eternal(key).equals("v2"));
        }
    }
}
