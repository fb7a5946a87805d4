package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheCondition;
import io.tieredcache.TieredBatch;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(PER_CLASS)
class BatchIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Catalog.class, Others.class, NoDrafts.class, Boundary.class)
            .set("tieredcache.cache.hot.local-enabled", false)
            .set("tieredcache.cache.products.lock-wait", "5m")
            .weld(Narayana::install);
    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final Catalog a = nodeA.bean(Catalog.class);
    private final Catalog b = nodeB.bean(Catalog.class);
    private final Others others = nodeA.bean(Others.class);

    /** Has no {@code equals}, and can be changed. */
    static final class Code {
        String text;

        Code(String text) {
            this.text = text;
        }
    }

    @ApplicationScoped
    public static class NoDrafts implements CacheCondition {
        @Override
        public boolean cachesResult(Object[] arguments, Object result) {
            return !"draft".equals(result);
        }
    }

    @ApplicationScoped
    public static class Others {
        @Inject
        Rows rows;

        @Inject
        Catalog catalog;

        @TieredCached(name = "labels")
        public String label(String language, String id) {
            return language + " " + rows.read(id);
        }

        @TieredBatch(name = "labels")
        public Map<String, String> labels(String language, Set<String> ids) {
            return each(ids, id -> language + " " + rows.read(id));
        }

        @TieredBatch
        public Map<String, List<String>> lists(List<String> ids) {
            return each(ids, id -> new ArrayList<>(List.of(rows.read(id))));
        }

        @TieredBatch
        @TieredCached(condition = NoDrafts.class)
        public Map<String, String> published(List<String> ids) {
            return each(ids, rows::read);
        }

        /** As a database does that ignores letter case. */
        @TieredBatch
        public Map<String, String> anyCase(List<String> ids) {
            return each(ids.stream().map(id -> id.toLowerCase(Locale.ROOT)).toList(), rows::read);
        }

        @TieredBatch(name = "products")
        public Map<String, String> oneByOne(List<String> ids) {
            return each(ids, id -> catalog.find(id).orElseThrow());
        }

        @TieredBatch
        public CompletionStage<Map<Code, String>> byCode(Collection<Code> codes) {
            return completedFuture(each(codes, code -> rows.read(code.text)));
        }

        @TieredBatch(name = "limited", fallback = "unknown")
        @TieredCached(maxConcurrentLoads = "1", maxQueuedLoads = "0")
        public Map<String, String> limited(List<String> ids) {
            return each(ids, rows::read);
        }

        Map<String, String> unknown(List<String> ids) {
            return each(ids, id -> "unknown, one of " + ids.size());
        }

        private static <K, V> Map<K, V> each(Collection<K> keys, Function<K, V> read) {
            return keys.stream().collect(Collectors.toMap(key -> key, read));
        }
    }

    @BeforeEach
    void forgetEarlierBatches() {
        a.takeBatches();
        b.takeBatches();
    }

    @Test
    void theMethodGetsOnlyTheMissingKeysAndBothMethodsMissAnEvictedOne() {
        List<String> ids = add("1", "2", "3", "4");
        a.find(ids.get(0));
        b.find(ids.get(1));

        assertThat(a.findAll(ids).values()).containsExactly("1", "2", "3", "4");
        assertThat(a.takeBatches()).containsExactly(ids.subList(2, 4));
        assertThat(b.find(ids.get(3))).contains("4");
        assertThat(ids).allMatch(id -> rows.loads(id) == 1);

        a.change(ids.get(1), "2b");
        assertThat(a.findAll(ids).values()).containsExactly("1", "2b", "3", "4");
        assertThat(a.takeBatches()).containsExactly(List.of(ids.get(1)));
        a.change(ids.get(1), "2c");
        assertThat(a.find(ids.get(1))).contains("2c");
        soon().untilAsserted(() -> assertThat(b.findAll(ids).values()).containsExactly("1", "2c", "3", "4"));
        assertThat(b.takeBatches()).isEmpty();
    }

    @Test
    void absentKeysAreLeftOutAndCachedAsNull() {
        String present = rows.add("here");
        String absent = rows.add(null);

        assertThat(a.findAll(List.of(absent, present))).containsOnlyKeys(present);
        assertThat(b.findAll(List.of(absent, present))).containsOnlyKeys(present);
        assertThat(b.find(absent)).isEmpty();

        assertThat(rows.loads(absent)).isOne();
        assertThat(site.life(Site.entry("products", absent))).isBetween(Duration.ofSeconds(1), Duration.ofSeconds(72));
        a.change(absent, "new");
        assertThat(a.findAll(List.of(absent, present)).values()).containsExactly("new", "here");
    }

    @Test
    void theResultHasTheCallersOrderWhicheverTierAnswers() {
        List<String> ids = new ArrayList<>(
                add(IntStream.range(0, 60).mapToObj(i -> "v" + i).toArray(String[]::new)));
        a.findAll(ids.subList(0, 20));
        b.findAll(ids.subList(20, 40));
        Collections.shuffle(ids, new Random(1));

        assertThat(a.findAll(ids).keySet()).containsExactlyElementsOf(ids);
    }

    @Test
    void aRepeatedKeyIsLoadedOnceAndNoKeysLoadNothing() {
        String id = rows.add("v");

        assertThat(a.findAll(List.of())).isEmpty();
        assertThat(a.findAll(List.of(id, id, id))).containsExactly(entry(id, "v"));

        assertThat(a.takeBatches()).containsExactly(List.of(id));
    }

    @Test
    void furtherParametersJoinEachKey() {
        String id = rows.add("hat");

        assertThat(others.labels("en", Set.of(id))).containsEntry(id, "en hat");
        assertThat(others.labels("de", Set.of(id))).containsEntry(id, "de hat");
        assertThat(others.label("de", id)).isEqualTo("de hat");

        assertThat(rows.loads(id)).isEqualTo(2);
    }

    @Test
    void getAllSharesEntriesWithTheMethods() {
        TieredCache<String, String> cache =
                nodeB.bean(TieredCaches.class).cache("products", String.class, String.class);
        List<String> ids = add("1", "2", null);
        a.find(ids.get(0));

        Map<String, String> found = cache.getAll(ids, missing -> {
            assertThat(missing).containsExactly(ids.get(1), ids.get(2));
            return Map.of(ids.get(1), "from getAll");
        });

        assertThat(found.values()).containsExactly("1", "from getAll");
        assertThat(a.findAll(ids)).isEqualTo(found);
        assertThat(a.takeBatches()).isEmpty();
    }

    @Test
    void noCallerCanChangeWhatAnotherGets() {
        List<String> ids = add("v");
        others.lists(ids).get(ids.get(0)).clear();
        others.lists(ids).get(ids.get(0)).clear();
        others.lists(ids).clear();

        assertThat(others.lists(ids)).containsExactly(entry(ids.get(0), List.of("v")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeyThatAnotherLoadsIsWaitedForWhileTheRestLoad(boolean sameNode) {
        List<String> ids = add("slow", "quick");
        Catalog other = sameNode ? a : b;
        Gate slow = rows.holdNextRead(ids.get(0));
        Call<?> holder = Call.start(() -> other.find(ids.get(0)));
        slow.awaitArrival();

        Call<Map<String, String>> batch = Call.start(() -> a.findAll(ids));
        soon().until(() -> !site.copies("products", ids.get(1)).isEmpty());
        assertThat(b.find(ids.get(1))).contains("quick");
        assertThat(batch.isDone()).isFalse();
        slow.open();

        assertThat(batch.result().values()).containsExactly("slow", "quick");
        holder.result();
        assertThat(ids).allMatch(id -> rows.loads(id) == 1);
    }

    @Test
    void overlappingBatchesInAnyOrderLoadEachKeyOnceAndNeverDeadlock() {
        for (int round = 0; round < 5; round++) {
            List<String> ids = add(Collections.nCopies(100, "v").toArray(String[]::new));
            int seed = round * 100;

            List<Integer> sizes = Callers.start(16, caller -> {
                        List<String> own = new ArrayList<>(ids);
                        Collections.shuffle(own, new Random(seed + caller));
                        return (caller % 2 == 0 ? a : b)
                                .findAll(own.subList(0, 70))
                                .size();
                    })
                    .results();

            assertThat(sizes).containsOnly(70);
            assertThat(ids).allMatch(id -> rows.loads(id) == 1);
        }
    }

    @Test
    void anEvictionDuringTheLoadVoidsThatKeyAlone() {
        List<String> ids = add("old", "kept");
        Gate loading = rows.holdNextRead(ids.get(1));
        Call<?> batch = Call.start(() -> a.findAll(ids));
        loading.awaitArrival();

        b.change(ids.get(0), "new");
        loading.open();
        batch.result();

        assertThat(b.findAll(ids).values()).containsExactly("new", "kept");
        assertThat(a.findAll(ids).values()).containsExactly("new", "kept");
        assertThat(rows.loads(ids.get(1))).isOne();
    }

    @Test
    void aLargeBatchsLeasesOutlastItsWayThroughRedis() {
        List<String> ids = add(Collections.nCopies(6_000, "v").toArray(String[]::new));
        Gate loading = rows.holdNextRead(ids.get(0));
        Call<?> batch = Call.start(() -> a.findAll(ids));
        loading.awaitArrival();

        String lease = site.redis
                .admin()
                .keys(Site.entry("products", ids.get(0)) + "*")
                .iterator()
                .next();
        soon().until(() -> site.life(lease).toMillis() > 5_000);

        loading.open();
        batch.result();
    }

    @Test
    void aFailedBatchStoresNothingAndHoldsNobodyUp() {
        List<String> ids = add("good", "bad");
        RuntimeException failure = failOn(ids.get(1));

        assertThatThrownBy(() -> a.findAll(ids)).isSameAs(failure);

        assertThat(site.copies("products", ids.get(0))).isEmpty();
        long waits = statistics(nodeB, "products").lockWaits();
        assertThat(b.find(ids.get(0))).contains("good");
        assertThat(statistics(nodeB, "products").lockWaits()).isEqualTo(waits);
    }

    @Test
    void aBatchsFailureReachesOnlyWaitersThatAskedForAllItsKeys() {
        List<String> ids = add("good", "bad");
        RuntimeException failure = failOn(ids.get(1));
        Gate loading = rows.holdNextRead(ids.get(1));
        Call<?> batch = Call.start(() -> a.findAll(ids));
        loading.awaitArrival();
        Call<Optional<String>> innocent = Call.start(() -> a.find(ids.get(0))).awaitParked();
        Call<?> same = Call.start(() -> a.findAll(ids)).awaitParked();

        loading.open();

        assertThat(batch.failure()).isSameAs(failure);
        assertThat(same.failure()).isSameAs(failure);
        assertThat(innocent.result()).contains("good");
        assertThat(rows.loads(ids.get(1))).isOne();
    }

    @Test
    void aBatchMayCallTheSingleMethodOfItsCache() {
        List<String> ids = add("1", "2");

        assertThat(Call.start(() -> others.oneByOne(ids)).result().values()).containsExactly("1", "2");

        assertThat(b.findAll(ids)).hasSize(2);
        assertThat(ids).allMatch(id -> rows.loads(id) == 1);
    }

    @Test
    void aConditionJudgesEachValue() {
        List<String> ids = add("draft", "final");

        others.published(ids);

        assertThat(others.published(ids).values()).containsExactly("draft", "final");
        assertThat(ids).map(rows::loads).containsExactly(2, 1);
    }

    @Test
    void aRowThatComesUnderAnotherKeyIsNeitherLostNorCachedAsAbsent() {
        rows.put("shoe", "found");

        try (Log log = Log.capture()) {
            assertThat(others.anyCase(List.of("SHOE"))).containsExactly(entry("shoe", "found"));
            assertThat(others.anyCase(List.of("SHOE"))).containsExactly(entry("shoe", "found"));
            assertThat(log.warnings("keys that it was not given")).hasSize(1);
        }
    }

    @Test
    void anAsynchronousBatchSharesEntriesAndGetsOnlyTheMissingKeys() {
        List<String> ids = add("1", "2", null);
        b.find(ids.get(0));

        assertThat(a.findAllLater(Set.copyOf(ids)))
                .succeedsWithin(Duration.ofSeconds(30))
                .isEqualTo(Map.of(ids.get(0), "1", ids.get(1), "2"));

        assertThat(a.takeBatches())
                .singleElement()
                .satisfies(batch -> assertThat(batch).containsExactlyInAnyOrder(ids.get(1), ids.get(2)));
        assertThat(a.findAllLater(Set.copyOf(ids))).isCompleted();
    }

    @Test
    void anAsynchronousBatchAnswersWithTheCallersOwnKeys() {
        Code first = new Code(rows.add("1"));
        Code second = new Code(rows.add("2"));

        assertThat(others.byCode(Set.of(first, second)))
                .succeedsWithin(Duration.ofSeconds(30))
                .isEqualTo(Map.of(first, "1", second, "2"));
        assertThat(others.byCode(List.of(second))).isCompletedWithValue(Map.of(second, "2"));
    }

    @Test
    void theFallbackIsGivenOnlyTheRefusedKeys() {
        List<String> ids = add("cached", "refused", "slow");
        others.limited(ids.subList(0, 1));
        Gate slow = rows.holdNextRead(ids.get(2));
        Call<?> occupant = Call.start(() -> others.limited(ids.subList(2, 3)));
        slow.awaitArrival();

        assertThat(others.limited(ids.subList(0, 2)).values()).containsExactly("cached", "unknown, one of 1");

        slow.open();
        occupant.result();
        assertThat(others.limited(ids).values()).containsExactly("cached", "refused", "slow");
    }

    @Test
    void withHotAndDualKeysAnEvictionRemovesEveryCopyOfItsKey() {
        List<String> ids = add("old", "kept");
        soon().until(() -> a.findHot(ids).size() == 2
                && ids.stream().allMatch(id -> site.copies("hot", id).size() == 6));

        b.changeHot(ids.get(0), "new");

        assertThat(site.copies("hot", ids.get(0))).isEmpty();
        assertThat(a.findHot(ids).values()).containsExactly("new", "kept");
        assertThat(ids).map(rows::loads).containsExactly(2, 1);
    }

    @Test
    void expiredKeysAreServedFromTheirBackupsAndRefreshedInOneBatch() {
        List<String> ids = add("1", "2", "3");
        a.findHot(ids);
        a.takeBatches();
        for (String id : ids.subList(0, 2)) {
            site.redis.admin().del(Site.entry("hot", id));
            rows.put(id, "fresh");
        }
        Gate refresh = rows.holdNextRead(ids.get(0));

        assertThat(a.findHot(ids).values()).containsExactly("1", "2", "3");
        refresh.awaitArrival();
        assertThat(b.findHot(ids).values()).containsExactly("1", "2", "3");
        refresh.open();

        soon().untilAsserted(() -> assertThat(b.findHot(ids).values()).containsExactly("fresh", "fresh", "3"));
        assertThat(a.takeBatches()).containsExactly(ids.subList(0, 2));
        assertThat(b.takeBatches()).isEmpty();
    }

    @Test
    void aTransactionReadsItsOwnWriteAndSharesItsLoadsOnCommit() {
        List<String> ids = add("old", "cached", "loaded");
        a.findAll(ids.subList(0, 2));

        nodeA.bean(Boundary.class).run(() -> {
            a.change(ids.get(0), "new");
            assertThat(a.findAll(ids).values()).containsExactly("new", "cached", "loaded");
            assertThat(Call.start(() -> a.find(ids.get(0))).result()).contains("old");
            assertThat(site.copies("products", ids.get(2))).isEmpty();
            return null;
        });

        assertThat(b.findAll(ids).values()).containsExactly("new", "cached", "loaded");
        assertThat(b.takeBatches()).containsExactly(ids.subList(0, 1));
    }

    @Test
    void aRollbackSharesNothingThatItsBatchLoaded() {
        List<String> ids = add("uncommitted", "uncommitted");

        assertThatThrownBy(() -> nodeA.bean(Boundary.class).run(() -> {
                    throw new IllegalStateException(
                            "after reading " + a.findAll(ids).size());
                }))
                .hasMessage("after reading 2");

        ids.forEach(id -> rows.put(id, "committed"));
        assertThat(a.findAll(ids).values()).containsExactly("committed", "committed");
    }

    private List<String> add(String... values) {
        return Arrays.stream(values).map(rows::add).toList();
    }

    private RuntimeException failOn(String id) {
        RuntimeException failure = new IllegalArgumentException("Bad row");
        rows.onRead(id, () -> {
            throw failure;
        });
        return failure;
    }
}
