package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code @DualKey} does once the main key is gone. */
@TestInstance(PER_CLASS)
class RefreshIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;

    /** Without a local tier, a deleted main key is as good as an expired one. */
    private final CdiNode.Builder node = site.node(Shelf.class, Reports.class, Visit.class, Basket.class, Tenants.class)
            .set("tieredcache.default.local-enabled", false)
            .set("tieredcache.cache.brief.local-enabled", true);

    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final Shelf a = nodeA.bean(Shelf.class);
    private final Shelf b = nodeB.bean(Shelf.class);
    private final Reports reports = nodeA.bean(Reports.class);

    @RequestScoped
    public static class Visit {
        @Inject
        Rows rows;

        private String tenant = "nobody";

        public String tenant() {
            return tenant;
        }

        public void enter(String name) {
            tenant = name;
        }

        @PreDestroy
        void end() {
            rows.read("ended visit of " + tenant);
        }
    }

    @ApplicationScoped
    public static class Tenants implements KeyScope {
        @Inject
        Visit visit;

        @Override
        public String current(String cache) {
            return cache.equals("scoped") ? visit.tenant() : null;
        }
    }

    @ApplicationScoped
    public static class Reports {
        @Inject
        Rows rows;

        @Inject
        Visit visit;

        @Inject
        Shelf shelf;

        @TieredCached(name = "brief", ttl = "300ms")
        @DualKey(backupTtl = "10m")
        public String brief(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "visiting")
        @DualKey
        public String visiting(String key) {
            visit.enter(key);
            return rows.read(key);
        }

        @TieredCached(name = "joined")
        @DualKey
        public String joined(@CacheKey String key, List<String> words) {
            return rows.read(key) + words;
        }

        @TieredCached(name = "called")
        @DualKey
        public String called(@CacheKey String key, Supplier<String> uncopyable) {
            return uncopyable.get();
        }

        @TieredCached(name = "scoped")
        @DualKey
        public String scoped(String key) {
            return rows.read(key) + " for " + visit.tenant();
        }

        /** A facade that shares its entries with the method behind it. */
        @TieredCached(name = "dual")
        public String delegating(String key) {
            return shelf.dual(key);
        }
    }

    @Dependent
    public static class Basket {
        @Inject
        Rows rows;

        @TieredCached(name = "baskets")
        @DualKey
        public String read(String key) {
            return rows.read(key) + " on " + Thread.currentThread().getName();
        }
    }

    private void expireMainKey(String cache, String key) {
        String[] names = site.copies(cache, key).stream()
                .filter(name -> !name.endsWith("_backup"))
                .toArray(String[]::new);
        assertThat(site.redis.admin().del(names)).isPositive();
    }

    @ParameterizedTest
    @EnumSource(names = {"DUAL", "BOTH"})
    void callersGetTheBackupAtOnceWhileOneRefreshRunsInTheDeployment(Kind kind) {
        String key = rows.add("v1");
        kind.read(a, key);
        expireMainKey(kind.cache(), key);
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        assertThat(Callers.start(100, i -> kind.read(i % 2 == 0 ? a : b, key)).results())
                .containsOnly("v1");
        refresh.awaitArrival();
        refresh.open();

        soon().until(() -> kind.read(a, key).equals("v2") && kind.read(b, key).equals("v2"));
        assertThat(rows.loads(key)).isEqualTo(2);
        expireMainKey(kind.cache(), key);
        rows.put(key, "v3");
        assertThat(kind.read(b, key)).as("the renewed backup").isEqualTo("v2");
    }

    @Test
    void aMainKeyThatReallyExpiresIsRefreshedThroughBothTiers() {
        String key = rows.add("v1");
        reports.brief(key);
        assertThat(site.redis.admin().pttl(Site.entry("brief", key) + "_backup"))
                .isBetween(500_000L, 720_000L);
        soon().until(() -> !site.redis.admin().exists(Site.entry("brief", key)));
        rows.put(key, "v2");

        assertThat(reports.brief(key)).isEqualTo("v1");

        assertThat(Site.statistics(nodeA, "brief").backupHits()).isOne();
        soon().until(() -> reports.brief(key).equals("v2"));
    }

    @ParameterizedTest
    @CsvSource({"DUAL,false", "DUAL,true", "BOTH,false", "BOTH,true"})
    void afterAnEvictionAFailingLoaderGivesItsExceptionAndNotTheBackup(Kind kind, boolean clear) {
        String key = rows.add("v1");
        kind.read(a, key);
        expireMainKey(kind.cache(), key);
        if (clear) {
            nodeA.bean(TieredCaches.class).clear(kind.cache());
        } else {
            nodeB.bean(TieredCaches.class).evict(kind.cache(), key);
        }
        IllegalStateException failure = new IllegalStateException("database down");
        rows.onRead(key, () -> {
            throw failure;
        });

        assertThatThrownBy(() -> kind.read(a, key)).isSameAs(failure);
    }

    @Test
    void aFailingRefreshIsLoggedAndSpacedOutWhileCallersGetTheBackup() {
        String key = rows.add("v1");
        a.dual(key);
        expireMainKey("dual", key);
        rows.onRead(key, () -> {
            throw new ArithmeticException("database down");
        });
        String lease = Site.entry("dual", key) + "_lease";

        try (Log log = Log.capture()) {
            assertThat(a.dual(key)).isEqualTo("v1");
            soon().until(() -> log.warnings("database down").size() == 1);
        }
        site.redis.admin().expire(lease, 600);
        assertThat(IntStream.range(0, 50).mapToObj(i -> b.dual(key))).containsOnly("v1");
        assertThat(rows.loads(key)).isEqualTo(2);

        rows.put(key, "v2");
        site.redis.admin().pexpire(lease, 1);
        soon().until(() -> b.dual(key).equals("v2"));
    }

    @ParameterizedTest
    @EnumSource(names = {"DUAL", "BOTH"})
    void aRefreshOvertakenByAWriteIsDropped(Kind kind) {
        String key = rows.add("v1");
        kind.read(a, key);
        expireMainKey(kind.cache(), key);
        long refused = Site.statistics(nodeA, kind.cache()).refusedStores();
        Gate refresh = rows.holdNextRead(key);
        kind.read(a, key);
        refresh.awaitArrival();

        kind.write(b, key, "v2");
        refresh.open();

        soon().until(() -> Site.statistics(nodeA, kind.cache()).refusedStores() > refused);
        assertThat(site.copies(kind.cache(), key)).isEmpty();
        assertThat(kind.read(a, key)).isEqualTo("v2");
    }

    @Test
    void aRefreshThatFindsTheRowGoneRemovesTheBackup() {
        String key = rows.add("v1");
        a.dual(key);
        expireMainKey("dual", key);
        rows.put(key, null);

        soon().until(() -> a.dual(key) == null);

        assertThat(site.copies("dual", key)).containsExactly(Site.entry("dual", key));
    }

    @Test
    void aRefreshHasARequestScopeOfItsOwnAndEndsIt() {
        String key = rows.add("v1");
        inRequest("first", () -> reports.visiting(key));
        expireMainKey("visiting", key);
        rows.put(key, "v2");

        assertThat(reports.visiting(key)).isEqualTo("v1");

        soon().until(() -> reports.visiting(key).equals("v2"));
        soon().until(() -> rows.loads("ended visit of " + key) == 2);
    }

    @Test
    void aRefreshGetsACopyOfTheArguments() {
        String key = rows.add("v1");
        List<String> words = new ArrayList<>(List.of("kept"));
        reports.joined(key, words);
        expireMainKey("joined", key);
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);

        assertThat(reports.joined(key, words)).isEqualTo("v1[kept]");
        words.clear();
        refresh.open();

        soon().until(() -> reports.joined(key, words).equals("v2[kept]"));
    }

    @Test
    void aCallWhoseArgumentsCannotBeCopiedRefreshesOnItsOwnThread() {
        reports.called("key", () -> "v1");
        expireMainKey("called", "key");

        assertThat(reports.called("key", () -> Thread.currentThread().getName()))
                .isEqualTo(Thread.currentThread().getName());
    }

    @Test
    void aBeanThatIsNotApplicationWideRefreshesOnOneCallersThreadWhileOthersGetTheBackup() {
        Basket basket = nodeA.bean(Basket.class);
        String key = rows.add("v1");
        String old = basket.read(key);
        expireMainKey("baskets", key);
        rows.put(key, "v2");
        Gate refresh = rows.holdNextRead(key);
        Call<String> refreshing = Call.start(() -> basket.read(key));
        refresh.awaitArrival();

        assertThat(List.of(basket.read(key), nodeB.bean(Basket.class).read(key)))
                .containsOnly(old);
        refresh.open();

        assertThat(refreshing.result()).isEqualTo("v2 on " + refreshing.thread().getName());
        assertThat(basket.read(key)).isEqualTo(refreshing.result());
    }

    @Test
    void aTenantsEntryIsRefreshedAsThatTenant() {
        String key = rows.add("v1");
        inRequest("acme", () -> reports.scoped(key));
        expireMainKey("scoped", "acme|" + key);
        rows.put(key, "v2");

        soon().until(() -> {
            String result = inRequest("acme", () -> reports.scoped(key));
            assertThat(result).endsWith(" for acme");
            return result.startsWith("v2");
        });
    }

    @Test
    void aRefreshThatCallsAnotherMethodOfItsCacheDoesNotRenewTheBackupFromItself() {
        String key = rows.add("v1");
        reports.delegating(key);
        expireMainKey("dual", key);
        rows.put(key, "v2");

        assertThat(reports.delegating(key)).isEqualTo("v1");

        soon().until(() -> site.redis.admin().exists(Site.entry("dual", key)));
        assertThat(reports.delegating(key)).isEqualTo("v2");
    }

    private String inRequest(String tenant, Supplier<String> call) {
        RequestContextController request = nodeA.bean(RequestContextController.class);
        request.activate();
        try {
            nodeA.bean(Visit.class).enter(tenant);
            return call.get();
        } finally {
            request.deactivate();
        }
    }
}
