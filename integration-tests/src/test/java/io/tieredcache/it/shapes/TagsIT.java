package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(PER_CLASS)
class TagsIT {
    /** {@code -Dtagged.entries=1000000} tries a million. */
    private static final int MANY = Integer.getInteger("tagged.entries", 10_000);

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Store.class, Boundary.class)
            .set("tieredcache.cache.hot.local-enabled", false)
            .weld(Narayana::install);
    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final Store a = nodeA.bean(Store.class);
    private final Store b = nodeB.bean(Store.class);
    private final TieredCaches caches = nodeA.bean(TieredCaches.class);

    record Brand(String id) {}

    /** Its row reads {@code brand/text}, with any number of brands. */
    record Product(List<Brand> brands, String text) {
        static Product of(String row) {
            if (row == null) {
                return null;
            }
            List<String> parts = List.of(row.split("/"));
            return new Product(
                    parts.subList(0, parts.size() - 1).stream().map(Brand::new).toList(), parts.get(parts.size() - 1));
        }
    }

    @ApplicationScoped
    public static class Store {
        @Inject
        Rows rows;

        @TieredCached(name = "products")
        @CacheTag(name = "brand", from = "result.brands.id")
        public Product find(String id) {
            return Product.of(rows.read(id));
        }

        @TieredBatch(name = "products")
        public Map<String, Product> findAll(List<String> ids) {
            return ids.stream().collect(Collectors.toMap(id -> id, id -> Product.of(rows.read(id))));
        }

        @TieredPut(name = "products")
        public Product save(@CacheKey String id, Supplier<String> write) {
            return Product.of(write.get());
        }

        @TieredCached(name = "pages")
        @CacheTag(name = "brand", from = "arg0")
        @CacheTag(name = "layout")
        public String page(String brand) {
            return rows.read(brand);
        }

        @TieredCached(name = "hot")
        @HotKey(shards = 4)
        @DualKey
        @CacheTag(name = "brand", from = "result.brands.id")
        public Product hot(String id) {
            return Product.of(rows.read(id));
        }

        @TieredCached(name = "checked", consistency = "version")
        @CacheTag(name = "brand", from = "arg0")
        public String checked(String brand) {
            return rows.read(brand);
        }

        @TieredCached(name = "lagging", secondEvictDelay = "30s")
        @CacheTag(name = "brand", from = "arg0")
        public String lagging(String brand) {
            return rows.read(brand);
        }

        @TieredBatch(name = "stock")
        @TieredCached(ttl = "1h")
        @CacheTag(name = "depot", from = "result")
        public Map<Integer, Long> depots(List<Integer> ids, long depot) {
            return ids.stream().collect(Collectors.toMap(id -> id, id -> depot));
        }

        @TieredBatch
        @CacheTag(name = "brand", from = "arg0")
        public Map<String, String> mottos(List<String> brands) {
            return brands.stream().collect(Collectors.toMap(brand -> brand, rows::read));
        }

        @TieredEvict(tag = "brand")
        public void rename(String brand) {}

        @TieredEvict(tag = "brand")
        public void renameAll(List<String> brands) {}

        @TieredEvict(tag = "brand", key = "result.id")
        public CompletableFuture<Brand> renameLater(CompletableFuture<Brand> renamed) {
            return renamed;
        }

        @TieredCached(name = "logos")
        @CacheTag(name = "logo", from = "arg0")
        public String logo(String brand) {
            return rows.read(brand);
        }

        @TieredEvict(tag = "logo", key = "result.id")
        public Brand redrawAndThrow() {
            throw new IllegalStateException("After the write");
        }

        @TieredEvict(tag = "layout")
        public void redesign() {}
    }

    @Test
    void anEvictionCoversEveryCacheAndNodeAndNoOtherTag() {
        String brand = rows.add("old page");
        String product = rows.add(brand + "/old");
        String foreign = rows.add(newBrand() + "/kept");
        for (Store store : List.of(a, b)) {
            store.page(brand);
            store.findAll(List.of(product, foreign));
        }
        rows.put(brand, "new page");
        rows.put(product, brand + "/new");
        long counted = statistics(nodeA, "pages").tagEvictions();

        a.rename(brand);

        assertThat(a.page(brand)).isEqualTo("new page");
        assertThat(a.find(product).text()).isEqualTo("new");
        soon().until(() ->
                b.page(brand).equals("new page") && b.find(product).text().equals("new"));
        assertThat(Requests.of(nodeB, () -> b.find(foreign))).isEmpty();
        assertThat(Stream.of(brand, product, foreign).map(rows::loads)).containsExactly(2, 2, 1);
        assertThat(statistics(nodeA, "pages").tagEvictions()).isEqualTo(counted + 1);
    }

    @Test
    void aNodeThatStartsLaterRejectsTheEntry() {
        String brand = rows.add("old");
        String other = rows.add("kept");
        Stream.of(brand, other).forEach(a::page);
        rows.put(brand, "new");
        a.rename(brand);

        try (CdiNode late = node.start()) {
            assertThat(Stream.of(brand, other).map(late.bean(Store.class)::page))
                    .containsExactly("new", "kept");
        }
        assertThat(rows.loads(other)).isOne();
    }

    @Test
    void aFlushBetweenTheReadOfAnEntryAndOfItsTagsDoesNotBringItBack() {
        try (Site own = new Site()) {
            CdiNode only = own.start(own.node(Store.class, Boundary.class).weld(Narayana::install));
            Store store = only.bean(Store.class);
            String brand = own.rows.add("old");
            store.page(brand);
            own.rows.put(brand, "new");
            store.rename(brand);
            AtomicBoolean flushed = new AtomicBoolean();
            Requests.after(only, "GET", () -> {
                if (flushed.compareAndSet(false, true)) {
                    own.redis.admin().flushAll();
                    // Makes the node take up the new record of the tags.
                    store.rename(newBrand());
                }
            });

            assertThat(store.page(brand)).isEqualTo("new");
            assertThat(flushed).isTrue();
        }
    }

    @Test
    void anyOfAnEntrysTagsEvictsItAndACollectionEvictsEach() {
        List<String> brands = List.of(newBrand(), newBrand(), newBrand());
        String both = rows.add(brands.get(0) + "/" + brands.get(1) + "/v");
        String third = rows.add(brands.get(2) + "/v");
        a.findAll(List.of(both, third));

        a.renameAll(brands.subList(1, 3));
        a.findAll(List.of(both, third));
        caches.evictTag("brand", brands.get(0));
        a.findAll(List.of(both, third));

        assertThat(Stream.of(both, third).map(rows::loads)).containsExactly(3, 2);
    }

    @Test
    void aBatchsParameterTagsEachEntryWithItsOwnKey() {
        List<String> brands = List.of(rows.add("v"), rows.add("v"));
        a.mottos(brands);

        a.rename(brands.get(0));
        a.mottos(brands);

        assertThat(brands).map(rows::loads).containsExactly(2, 1);
    }

    @Test
    void aNameAloneIsATag() {
        String brand = rows.add("v");

        a.page(brand);
        a.redesign();
        a.page(brand);
        caches.evictTag("layout");
        a.page(brand);
        a.page(brand);

        assertThat(rows.loads(brand)).isEqualTo(3);
    }

    @Test
    void aCachedNullCarriesTheTagsOfItsKey() {
        String brand = rows.add(null);
        a.page(brand);
        rows.put(brand, "new");
        assertThat(a.page(brand)).isNull();

        a.rename(brand);

        assertThat(a.page(brand)).isEqualTo("new");
    }

    @Test
    void anEvictionTakesTheSameCommandsForTenEntriesAsForMany() {
        assertThat(costOfEvicting(1, MANY)).isEqualTo(costOfEvicting(2, 10));
    }

    @Test
    void aRedisHitTakesOneMoreRequestForAnyNumberOfKeysAndALocalHitNone() {
        List<String> ids = IntStream.range(0, 100)
                .mapToObj(i -> rows.add(newBrand() + "/v"))
                .toList();
        a.findAll(ids);

        assertThat(Requests.of(nodeB, () -> b.findAll(ids))).containsExactly(100, 1);
        assertThat(Requests.of(nodeB, () -> b.findAll(ids))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLoadInFlightIsVoidedThoughItLearnsItsTagsAfterTheEviction(boolean sameNode) {
        String brand = newBrand();
        String id = rows.add(brand + "/old");
        Gate loading = rows.holdNextRead(id);
        Call<Product> load = Call.start(() -> a.find(id));
        loading.awaitArrival();

        rows.put(id, brand + "/new");
        (sameNode ? a : b).rename(brand);
        Call<Product> later = Call.start(() -> (sameNode ? a : b).find(id)).awaitParked();
        loading.open();

        assertThat(load.result().text()).isEqualTo("old");
        assertThat(later.result().text()).isEqualTo("new");
        soon().until(() -> a.find(id).text().equals("new"));
    }

    @Test
    void aLoadInFlightOutlivesTheEvictionOfAnotherTag() {
        String id = rows.add(newBrand() + "/v");
        Gate loading = rows.holdNextRead(id);
        Call<Product> load = Call.start(() -> a.find(id));
        loading.awaitArrival();

        a.rename(newBrand());
        loading.open();

        assertThat(load.result()).isEqualTo(b.find(id));
        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void aRefreshsResultIsDroppedIfItsTagIsEvictedMeanwhile() {
        String brand = newBrand();
        String id = rows.add(brand + "/first");
        a.hot(id);
        site.redis.admin().del(Site.entry("hot", id));
        rows.put(id, brand + "/refreshed");
        Gate refresh = rows.holdNextRead(id);
        assertThat(a.hot(id).text()).isEqualTo("first");
        refresh.awaitArrival();
        long refreshes = statistics(nodeA, "hot").refreshes();

        rows.put(id, brand + "/new");
        b.rename(brand);
        refresh.open();
        soon().until(() -> statistics(nodeA, "hot").refreshes() > refreshes);

        assertThat(b.hot(id).text()).isEqualTo("new");
        assertThat(a.hot(id).text()).isEqualTo("new");
    }

    @Test
    void neitherAShardNorTheBackupOutlivesItsTag() {
        String brand = newBrand();
        String id = rows.add(brand + "/old");
        soon().until(() -> a.hot(id) != null && site.copies("hot", id).size() == 6);
        site.redis.admin().del(Site.entry("hot", id));
        rows.onRead(id, () -> {
            throw new IllegalStateException("The database is down");
        });

        a.rename(brand);

        for (int i = 0; i < 30; i++) {
            assertThatThrownBy(() -> b.hot(id)).hasMessage("The database is down");
        }
    }

    @Test
    void aPutIsTaggedAndEndsAsAnEvictionIfItsTagIsEvictedMeanwhile() {
        String brand = newBrand();
        String id = rows.add(brand + "/row");

        a.save(id, () -> brand + "/put");
        assertThat(b.find(id).text()).isEqualTo("put");
        a.rename(brand);
        assertThat(a.find(id).text()).isEqualTo("row");

        a.save(id, () -> {
            b.rename(brand);
            return brand + "/overtaken";
        });
        assertThat(b.find(id).text()).isEqualTo("row");
        soon().until(() -> a.find(id).text().equals("row"));
    }

    @Test
    void inATransactionTheWriterReadsItsWriteAndOthersFollowOnCommit() {
        String brand = rows.add("old");
        a.page(brand);

        nodeA.bean(Boundary.class).run(() -> {
            rows.put(brand, "new");
            a.rename(brand);
            assertThat(a.page(brand)).isEqualTo("new");
            assertThat(Call.start(() -> a.page(brand)).result()).isEqualTo("old");
            assertThat(Call.start(() -> b.page(brand)).result()).isEqualTo("old");
            return null;
        });

        assertThat(a.page(brand)).isEqualTo("new");
        soon().until(() -> b.page(brand).equals("new"));
    }

    @Test
    void aRollbackEvictsNothing() {
        String brand = rows.add("old");
        a.page(brand);

        assertThatThrownBy(() -> nodeA.bean(Boundary.class).run(() -> {
                    rows.put(brand, "uncommitted");
                    a.rename(brand);
                    throw new IllegalStateException("after reading " + a.page(brand));
                }))
                .hasMessage("after reading uncommitted");

        assertThat(a.page(brand)).isEqualTo("old");
        assertThat(b.page(brand)).isEqualTo("old");
    }

    @Test
    void aTransactionOlderThanTheEvictionSharesNothingWithThatTag() {
        String brand = rows.add("snapshot");

        nodeA.bean(Boundary.class).run(() -> {
            Call.start(() -> {
                        a.rename(brand);
                        return null;
                    })
                    .result();
            return a.page(brand);
        });

        rows.put(brand, "current");
        assertThat(b.page(brand)).isEqualTo("current");
        assertThat(a.page(brand)).isEqualTo("current");
    }

    @Test
    void whatIsLoadedRightAfterAnEvictionEndsWithTheSecondEvictDelay() {
        String evicted = rows.add("v");
        String other = rows.add("v");
        a.rename(evicted);

        Stream.of(evicted, other).forEach(a::lagging);

        assertThat(site.life(Site.entry("lagging", evicted))).isBetween(Duration.ofMillis(1), Duration.ofSeconds(30));
        assertThat(site.life(Site.entry("lagging", other))).isGreaterThan(Duration.ofMinutes(4));
    }

    @Test
    void anAsynchronousMethodEvictsTheTagOfItsResultWhenItsStageCompletes() {
        String brand = rows.add("old");
        CompletableFuture<Brand> renamed = new CompletableFuture<>();
        CompletableFuture<Brand> write = a.renameLater(renamed);
        a.page(brand);

        rows.put(brand, "new");
        renamed.complete(new Brand(brand));

        assertThat(write).succeedsWithin(Duration.ofSeconds(30));
        assertThat(a.page(brand)).isEqualTo("new");
    }

    @Test
    void aWriteThatThrowsBeforeItsTagIsKnownClearsTheCachesWithSuchTags() {
        String brand = rows.add("old");
        a.logo(brand);
        rows.put(brand, "new");

        assertThatThrownBy(a::redrawAndThrow).hasMessage("After the write");

        assertThat(a.logo(brand)).isEqualTo("new");
    }

    @Test
    void aNodeThatMissedTheMessageFindsOutAndAVersionCheckKnowsAtOnce() {
        String brand = rows.add("old");
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                CdiNode deaf = site.node(Store.class)
                        .set("tieredcache.redis.uri", proxy.uri())
                        .start()) {
            Store store = deaf.bean(Store.class);
            store.page(brand);
            store.checked(brand);
            proxy.swallow(FaultProxy.Scope.SUBSCRIBED);

            rows.put(brand, "new");
            a.rename(brand);

            assertThat(store.checked(brand)).isEqualTo("new");
            soon().until(() -> store.page(brand).equals("new"));
        }
    }

    @Test
    void anEvictionWithoutRedisHoldsOnItsNodeAndIsReplayed() {
        String brand = rows.add("old");
        b.page(brand);
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                CdiNode cutOff = site.node(Store.class)
                        .set("tieredcache.redis.uri", proxy.uri())
                        .start()) {
            Store store = cutOff.bean(Store.class);
            store.page(brand);
            proxy.refuse(FaultProxy.Scope.ALL);

            rows.put(brand, "new");
            store.rename(brand);
            assertThat(store.page(brand)).isEqualTo("new");
            assertThat(b.page(brand)).isEqualTo("old");
            assertThat(statistics(cutOff, "pages").queuedEvictions()).isOne();
            proxy.heal();

            soon().until(() -> b.page(brand).equals("new"));
        }
    }

    @Test
    void losingTheRecordOfEvictionsRevivesNothing() {
        try (Site own = new Site()) {
            Store store = own.start(own.node(Store.class).set("tieredcache.default.local-enabled", false))
                    .bean(Store.class);
            String brand = own.rows.add("old");
            store.page(brand);
            own.rows.put(brand, "new");
            store.rename(brand);

            assertThat(own.redis.admin().keys("*#tags*").stream().map(own.redis.admin()::del))
                    .containsExactly(1L);

            assertThat(store.page(brand)).isEqualTo("new");
        }
    }

    @Test
    void tagsWorkWithoutRedis() {
        String brand = rows.add("old");
        try (CdiNode alone = CdiNode.with(Store.class).weld(rows::addTo).start()) {
            Store store = alone.bean(Store.class);
            store.page(brand);
            rows.put(brand, "new");
            assertThat(store.page(brand)).isEqualTo("old");

            store.rename(brand);

            assertThat(store.page(brand)).isEqualTo("new");
        }
    }

    @Test
    void aResultWithTooManyTagsIsReturnedButNotStored() {
        String id = rows.add(IntStream.range(0, 11_000).mapToObj(i -> i + "/").collect(Collectors.joining()) + "v");

        try (Log log = Log.capture()) {
            assertThat(a.find(id).brands()).hasSize(11_000);
            assertThat(log.warnings("more than 10000")).hasSize(1);
        }
        assertThat(site.copies("products", id)).isEmpty();
    }

    @Test
    void aMistakenEvictionIsRefusedRatherThanLost() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> caches.evictTag("brands", "x"))
                .withMessageContaining("the nearest is \"brand\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> caches.evictTag("brand", 7))
                .withMessageContainingAll("java.lang.String", "java.lang.Integer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> caches.evictTag("brand"))
                .withMessageContaining("not no value");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> caches.evictTag("layout", "x"))
                .withMessageContaining("has no value");
    }

    /** Returns the commands that Redis runs for the eviction's script, and checks that all entries are gone. */
    private Map<String, Long> costOfEvicting(int depot, int entries) {
        List<List<Integer>> batches = IntStream.iterate(0, from -> from < entries, from -> from + 2_000)
                .mapToObj(from -> IntStream.range(from, Math.min(entries, from + 2_000))
                        .boxed()
                        .toList())
                .toList();
        batches.forEach(ids -> a.depots(ids, depot));
        long misses = statistics(nodeA, "stock").misses();
        a.depots(batches.get(0), depot);
        assertThat(statistics(nodeA, "stock").misses()).isEqualTo(misses);
        site.redis.resetCommandCounts();

        // An int names the same tag as a long.
        assertThat(Requests.of(nodeA, () -> caches.evictTag("depot", depot))).containsExactly(1);

        Map<String, Long> commands = new HashMap<>(site.redis.commandCounts());
        // The nodes' own polls and pings, and the lists of hot keys.
        commands.keySet().removeAll(Set.of("hmget", "hgetall", "ping", "publish", "time", "set"));
        batches.forEach(ids -> a.depots(ids, depot));
        assertThat(statistics(nodeA, "stock").misses()).isEqualTo(misses + entries);
        assertThat(commands).containsEntry("evalsha", 1L);
        return commands;
    }

    private static String newBrand() {
        return UUID.randomUUID().toString();
    }
}
