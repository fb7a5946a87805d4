package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(PER_CLASS)
class TenantsIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final ThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = nodeWith(Tenants.class);
    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final Accounts a = nodeA.bean(Accounts.class);
    private final Accounts b = nodeB.bean(Accounts.class);
    private final TieredCaches caches = nodeA.bean(TieredCaches.class);

    @ApplicationScoped
    public static class ForegroundTenants implements KeyScope {
        @Override
        public String current(String cache) {
            return cache.equals("countries") ? null : TENANT.get();
        }
    }

    @ApplicationScoped
    public static class Tenants extends ForegroundTenants {
        @Override
        public void runIn(String scope, Runnable task) {
            act(scope, task);
        }
    }

    @ApplicationScoped
    public static class BrokenTenants extends ForegroundTenants {
        @Override
        public void runIn(String scope, Runnable task) {
            act("intruder", task);
        }
    }

    @RequestScoped
    public static class Visit {
        private String tenant;

        public String tenant() {
            return Objects.requireNonNull(tenant, "No tenant");
        }

        public void setTenant(String tenant) {
            this.tenant = tenant;
        }
    }

    @ApplicationScoped
    public static class RequestTenants implements KeyScope {
        @Inject
        Visit visit;

        @Override
        public String current(String cache) {
            return visit.tenant();
        }

        @Override
        public void runIn(String scope, Runnable task) {
            visit.setTenant(scope);
            act(scope, task);
        }
    }

    /** Each tenant sees the rows that begin with its name. */
    @ApplicationScoped
    public static class Accounts {
        @Inject
        Rows rows;

        @TieredCached(name = "accounts")
        @CacheTag(name = "account", from = "arg0")
        public String find(String id) {
            return rows.read(TENANT.get() + id);
        }

        @TieredCached(name = "accounts")
        public CompletableFuture<String> findLater(String id) {
            return completedFuture(rows.read(TENANT.get() + id));
        }

        @TieredBatch(name = "accounts")
        public Map<String, String> findAll(List<String> ids) {
            return ids.stream().collect(Collectors.toMap(id -> id, id -> rows.read(TENANT.get() + id)));
        }

        @TieredCached(name = "hot")
        @HotKey(shards = 2)
        @DualKey
        public String hot(String id) {
            return rows.read(TENANT.get() + id);
        }

        @TieredCached(name = "countries")
        public String country(String id) {
            return rows.read(id);
        }

        @TieredEvict(name = "accounts")
        @TieredEvict(name = "hot")
        public void change(@CacheKey String id, String value) {
            rows.put(TENANT.get() + id, value);
        }

        @TieredPut(name = "accounts")
        public CompletableFuture<String> saveLater(@CacheKey String id, CompletableFuture<String> write) {
            return write;
        }
    }

    @Test
    void valuesNeverCrossThroughReadsRefreshesAndEvictions() {
        String id = addForBoth();
        assertThat(ofBoth(() -> a.hot(id))).containsExactly("of acme", "of zeta");
        assertThat(site.redis.admin().del(Site.entry("hot", "acme|" + id), Site.entry("hot", "zeta|" + id)))
                .isEqualTo(2);
        rows.put("acme" + id, "refreshed for acme");
        rows.put("zeta" + id, "refreshed for zeta");

        assertThat(ofBoth(() -> b.hot(id))).containsExactly("of acme", "of zeta");
        soon().untilAsserted(() ->
                assertThat(ofBoth(() -> a.hot(id))).containsExactly("refreshed for acme", "refreshed for zeta"));

        act("acme", () -> b.change(id, "changed"));
        assertThat(ofBoth(() -> a.hot(id))).containsExactly("changed", "refreshed for zeta");
        assertThat(loadsOfBoth(id)).containsExactly(3, 2);
        assertThat(rows.loads("null" + id)).isZero();
    }

    @Test
    void everyKindOfReadSharesTheTenantsOwnEntry() {
        String id = addForBoth();
        TieredCache<String, String> cache = caches.cache("accounts", String.class, String.class);

        assertThat(List.of(
                        ofBoth(() -> a.findLater(id).join()),
                        ofBoth(() -> b.findAll(List.of(id)).get(id)),
                        ofBoth(() -> b.find(id)),
                        ofBoth(() -> cache.get(id, same -> "loaded")),
                        ofBoth(() ->
                                cache.getAll(List.of(id), missing -> Map.of()).get(id))))
                .containsOnly(List.of("of acme", "of zeta"));
        assertThat(loadsOfBoth(id)).containsExactly(1, 1);
    }

    @Test
    void oneTenantsLoadDoesNotHoldAnotherUp() {
        String id = addForBoth();
        Gate loading = rows.holdNextRead("acme" + id);
        Call<String> slow = Call.start(() -> as("acme", () -> a.find(id)));
        loading.awaitArrival();

        assertThat(as("zeta", () -> a.find(id))).isEqualTo("of zeta");

        loading.open();
        assertThat(slow.result()).isEqualTo("of acme");
    }

    @Test
    void anAsynchronousPutKeepsItsCallersScopeWhoeverCompletesIt() {
        String id = addForBoth();
        CompletableFuture<String> write = new CompletableFuture<>();
        CompletableFuture<String> saved = as("acme", () -> a.saveLater(id, write));

        act("zeta", () -> write.complete("saved"));

        assertThat(saved).succeedsWithin(PATIENCE);
        assertThat(ofBoth(() -> b.find(id))).containsExactly("saved", "of zeta");
    }

    @Test
    void aBackgroundThreadKeepsNoTenant() {
        String id = addForBoth();
        Gate loading = rows.holdNextRead("acme" + id);
        CompletableFuture<Optional<String>> seen =
                as("acme", () -> a.findLater(id)).thenApply(value -> Optional.ofNullable(TENANT.get()));

        loading.open();

        soon().until(seen::isDone);
        assertThat(seen).isCompletedWithValue(Optional.empty());
    }

    @Test
    void anEvictionOnCommitKeepsTheScopeOfItsCall() {
        String id = addForBoth();
        ofBoth(() -> a.find(id));

        act(
                "zeta",
                () -> nodeA.bean(Boundary.class).run(() -> {
                    act("acme", () -> a.change(id, "changed"));
                    return null;
                }));

        assertThat(ofBoth(() -> a.find(id))).containsExactly("changed", "of zeta");
        assertThat(loadsOfBoth(id)).containsExactly(2, 1);
    }

    @Test
    void programmaticWritesAndInspectionsAreTheCallers() {
        String id = addForBoth();
        ofBoth(() -> a.find(id));

        act("acme", () -> caches.evict("accounts", id));
        assertThat(ofBoth(() -> caches.inspect("accounts", id).redis() != null)).containsExactly(false, true);
        act("acme", () -> caches.cache("accounts", String.class, String.class).put(id, "put"));

        assertThat(ofBoth(() -> a.find(id))).containsExactly("put", "of zeta");
    }

    @Test
    void aTagAndAClearCoverAllTenants() {
        String id = addForBoth();
        ofBoth(() -> a.find(id));

        act("acme", () -> caches.evictTag("account", id));
        ofBoth(() -> a.find(id));
        act("acme", () -> caches.clear("accounts"));
        ofBoth(() -> a.find(id));

        assertThat(loadsOfBoth(id)).containsExactly(3, 3);
        // Later tests count loads, which a clear that is still on its way would add to.
        soon().until(() -> as("acme", () -> nodeB.bean(TieredCaches.class).inspect("accounts", id))
                        .redis()
                != null);
    }

    @Test
    void aCacheWithoutAScopeIsShared() {
        String id = rows.add("Norway");

        assertThat(ofBoth(() -> a.country(id))).containsOnly("Norway");

        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void noTextInAScopeOrAKeyReachesAnothersEntry() {
        TieredCache<String, String> cache = caches.cache("accounts", String.class, String.class);
        TieredCache<String, String> onB = nodeB.bean(TieredCaches.class).cache("accounts", String.class, String.class);
        String[][] calls = {
            {"a|b", "c"},
            {"a", "b|c"},
            {null, "a|b|c"},
            {"", "c"},
            {null, "c"},
            {"null", "c"},
            {"~", "c"},
            {"''", "c"},
            {"A", "b|c"},
            {"}{ \n", "c"},
            {"x".repeat(500) + 1, "c"},
            {"x".repeat(500) + 2, "c"}
        };

        for (String[] call : calls) {
            as(call[0], () -> cache.get(call[1], key -> Arrays.toString(call) + (call[0] == null)));
        }

        for (String[] call : calls) {
            assertThat(as(call[0], () -> onB.get(call[1], key -> "not shared")))
                    .isEqualTo(Arrays.toString(call) + (call[0] == null));
            act(call[0], () -> cache.put(call[1], "put"));
            soon().until(() ->
                    as(call[0], () -> onB.get(call[1], key -> "not shared")).equals("put"));
        }
    }

    @Test
    void aStartingNodeWarmsEachTenantsEntryUnderItsScope() {
        String id = addForBoth();
        node.set("tieredcache.namespace", "restarted");
        try (CdiNode first = node.start()) {
            IntStream.range(0, 3)
                    .forEach(i -> ofBoth(() -> first.bean(Accounts.class).find(id)));
        }

        try (CdiNode second = node.start()) {
            assertThat(ofBoth(() -> second.bean(Accounts.class).find(id))).containsExactly("of acme", "of zeta");
            assertThat(statistics(second, "accounts").localHits()).isEqualTo(2);
        }
    }

    @Test
    void withoutRunInTheWorkStaysWithTheTenantsCallers() {
        String id = addForBoth();
        try (Log log = Log.capture();
                CdiNode plain = nodeWith(ForegroundTenants.class).start()) {
            Accounts accounts = plain.bean(Accounts.class);
            assertThat(ofBoth(() -> accounts.findLater(id).getNow("not yet"))).containsExactly("of acme", "of zeta");
            assertThat(log.warnings("does not override runIn")).hasSize(1);

            as("acme", () -> accounts.hot(id));
            site.redis.admin().del(Site.entry("hot", "acme|" + id));
            rows.put("acme" + id, "refreshed");

            soon().until(() -> as("acme", () -> accounts.hot(id)).equals("refreshed"));
            assertThat(rows.loads("null" + id)).isZero();
        }
    }

    @Test
    void aTenantMayLiveInTheRequestAndBeRequired() {
        String id = addForBoth();
        try (CdiNode web = nodeWith(RequestTenants.class).start()) {
            Accounts accounts = web.bean(Accounts.class);
            RequestContextController request = web.bean(RequestContextController.class);
            request.activate();
            try {
                assertThatThrownBy(() -> accounts.find(id)).hasMessage("No tenant");
                web.bean(Visit.class).setTenant("acme");

                assertThat(accounts.findLater(id)).succeedsWithin(PATIENCE).isEqualTo("of acme");
            } finally {
                request.deactivate();
            }
        }
        assertThat(as("acme", () -> a.find(id))).isEqualTo("of acme");
        assertThat(loadsOfBoth(id)).containsExactly(1, 0);
    }

    @Test
    void aRunInThatEntersAnotherScopeLoadsNothing() {
        String id = addForBoth();
        try (CdiNode broken = nodeWith(BrokenTenants.class).start()) {
            assertThat(as("acme", () -> broken.bean(Accounts.class).findLater(id)))
                    .failsWithin(PATIENCE)
                    .withThrowableOfType(ExecutionException.class)
                    .withMessageContaining("make KeyScope.runIn enter the scope");
        }
        assertThat(rows.loads("intruder" + id)).isZero();
    }

    private CdiNode.Builder nodeWith(Class<? extends KeyScope> scope) {
        return site.node(Accounts.class, Boundary.class, Visit.class, scope)
                .set("tieredcache.cache.hot.local-enabled", false)
                .weld(Narayana::install);
    }

    private String addForBoth() {
        String id = UUID.randomUUID().toString();
        rows.put("acme" + id, "of acme");
        rows.put("zeta" + id, "of zeta");
        return id;
    }

    private List<Integer> loadsOfBoth(String id) {
        return List.of(rows.loads("acme" + id), rows.loads("zeta" + id));
    }

    private static <T> List<T> ofBoth(Supplier<T> call) {
        return Arrays.asList(as("acme", call), as("zeta", call));
    }

    private static <T> T as(String tenant, Supplier<T> call) {
        String before = TENANT.get();
        TENANT.set(tenant);
        try {
            return call.get();
        } finally {
            TENANT.set(before);
        }
    }

    private static void act(String tenant, Runnable call) {
        as(tenant, () -> {
            call.run();
            return null;
        });
    }
}
