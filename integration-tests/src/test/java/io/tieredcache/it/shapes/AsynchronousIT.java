package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Narayana;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(PER_CLASS)
class AsynchronousIT {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final FaultProxy proxy = FaultProxy.to(site.redis.port());

    private final Rows rows = site.rows;
    private final CdiNode.Builder node = site.node(Remote.class, Visitor.class, Boundary.class)
            .set("tieredcache.default.lock-wait", "5m")
            .set("tieredcache.default.max-concurrent-loads", 1000)
            .set("tieredcache.cache.hot.local-enabled", false)
            .weld(Narayana::install);
    private final CdiNode nodeB = site.start(node);
    private final CdiNode nodeA = site.start(node.set("tieredcache.redis.uri", proxy.uri()));
    private final Remote a = nodeA.bean(Remote.class);
    private final Remote b = nodeB.bean(Remote.class);

    /** Reads its row at once, and answers when the test lets it. */
    @ApplicationScoped
    public static class Remote {
        private final Map<String, CompletableFuture<Void>> delays = new ConcurrentHashMap<>();

        @Inject
        Rows rows;

        @Inject
        Remote self;

        @TieredCached(name = "prices")
        public CompletableFuture<String> price(String id) {
            return answer(id, rows.read(id));
        }

        @TieredCached(name = "prices")
        public CompletionStage<Optional<String>> maybePrice(String id) {
            return answer(id, Optional.ofNullable(rows.read(id))).minimalCompletionStage();
        }

        @TieredCached(name = "prices")
        public String priceNow(String id) {
            return rows.read(id);
        }

        @TieredCached(name = "prices")
        public String priceByWaiting(String id) {
            return self.price(id).join();
        }

        @TieredCached(name = "prices")
        public CompletableFuture<String> priceByDelegating(String id) {
            return completedFuture(self.priceNow(id));
        }

        @TieredBatch(name = "prices")
        public CompletableFuture<Map<String, String>> pricesOneByOne(List<String> ids) {
            return self.price(ids.get(0))
                    .thenCombine(self.price(ids.get(1)), (one, two) -> Map.of(ids.get(0), one, ids.get(1), two));
        }

        @TieredCached(name = "prices")
        public CompletableFuture<String> priceFrom(@CacheKey String id, Supplier<String> source) {
            return completedFuture(source.get());
        }

        @TieredCached
        public CompletableFuture<List<String>> joined(List<String> parts) {
            return completedFuture(new ArrayList<>(parts));
        }

        @TieredCached(lockWait = "200ms")
        public CompletableFuture<String> impatient(String id) {
            return answer(id, rows.read(id));
        }

        @TieredCached
        @Transactional(Transactional.TxType.MANDATORY)
        public CompletableFuture<String> inCallersTransaction(String id) {
            return completedFuture(rows.read(id));
        }

        @TieredCached
        public CompletableFuture<String> noStage() {
            return null;
        }

        @TieredCached(name = "hot")
        @HotKey(shards = 2)
        @DualKey
        public CompletableFuture<String> hotPrice(String id) {
            return answer(id, rows.read(id));
        }

        @TieredCached(maxConcurrentLoads = "1", maxQueuedLoads = "0", fallback = "listPrice")
        public CompletableFuture<String> limited(String id) {
            return answer(id, rows.read(id));
        }

        CompletableFuture<String> listPrice(String id) {
            return completedFuture("list price");
        }

        @TieredEvict(name = "prices")
        @TieredEvict(name = "hot")
        public CompletableFuture<Void> change(@CacheKey String id, String value) {
            return answer(id, value).thenAccept(same -> rows.put(id, value));
        }

        @TieredEvict(name = "prices", before = true)
        public CompletableFuture<Void> announce(String id) {
            return answer(id, null);
        }

        @TieredEvict(name = "prices")
        public CompletableFuture<Void> changeAndThrow(@CacheKey String id, String value) {
            rows.put(id, value);
            throw new IllegalStateException("After the write");
        }

        @TieredPut(name = "prices")
        public CompletableFuture<String> save(@CacheKey String id, String value) {
            rows.put(id, value);
            return answer(id, value);
        }

        /** Keeps the next stage for this key open until the returned future is completed. */
        public CompletableFuture<Void> delayNext(String id) {
            return delays.computeIfAbsent(id, first -> new CompletableFuture<>());
        }

        public void awaitStage(String id) {
            soon().until(() -> !delays.containsKey(id));
        }

        private <T> CompletableFuture<T> answer(String id, T value) {
            CompletableFuture<Void> delay = delays.remove(id);
            return delay == null ? completedFuture(value) : delay.thenApply(none -> value);
        }
    }

    @RequestScoped
    public static class Visitor {
        private String name;

        public void setName(String name) {
            this.name = name;
        }

        @TieredCached
        public CompletableFuture<String> greeting(String id) {
            return completedFuture("Hello " + name);
        }
    }

    @Test
    void stagesShareEntriesWithPlainMethodsAndALocalHitIsCompleteAtOnce() {
        String id = rows.add("v1");

        assertThat(get(a.price(id))).isEqualTo("v1");

        assertThat(a.price(id)).isCompletedWithValue("v1");
        assertThat(get(b.maybePrice(id))).contains("v1");
        assertThat(b.priceNow(id)).isEqualTo("v1");
        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void anEmptyResultIsCached() {
        String id = rows.add(null);

        assertThat(get(a.maybePrice(id))).isEmpty();
        assertThat(get(b.price(id))).isNull();

        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void noCallWaitsForRedis() {
        String read = rows.add("read");
        String evicted = rows.add("old");
        String announced = rows.add("old");
        String put = rows.add("old");
        List<CompletableFuture<?>> stages;

        try (FaultProxy.Hold redis = proxy.holdRequests(FaultProxy.Scope.ALL, "prices:")) {
            stages = List.of(a.price(read), a.change(evicted, "new"), a.announce(announced), a.save(put, "new"));
            assertThatThrownBy(() -> a.changeAndThrow(rows.add("old"), "new")).hasMessage("After the write");
            redis.awaitHeld();
            assertThat(stages).noneMatch(CompletableFuture::isDone);
        }

        assertThat(stages).<Object>map(AsynchronousIT::get).containsExactly("read", null, null, "new");
        assertThat(statistics(nodeA, "prices").localDrops()).isZero();
    }

    @Test
    void waitersOnBothNodesShareOneLoadAndHoldNoThread() {
        // More keys than the library has threads.
        List<String> ids = IntStream.range(0, 200).mapToObj(i -> rows.add("v")).toList();
        List<CompletableFuture<Void>> delays = ids.stream().map(a::delayNext).toList();
        List<CompletableFuture<String>> stages = new ArrayList<>();
        ids.forEach(id -> stages.add(a.price(id)));
        ids.forEach(a::awaitStage);
        ids.forEach(id -> stages.add(a.price(id)));
        ids.forEach(id -> stages.add(b.price(id)));

        assertThat(get(a.price(rows.add("other")))).isEqualTo("other");
        assertThat(get(b.price(rows.add("other")))).isEqualTo("other");
        assertThat(stages).noneMatch(CompletableFuture::isDone);
        delays.forEach(delay -> delay.complete(null));

        assertThat(stages).map(AsynchronousIT::get).containsOnly("v");
        assertThat(ids).allMatch(id -> rows.loads(id) == 1);
    }

    @Test
    void aMethodThatThrowsFailsTheStageAndIsCalledAgain() {
        String id = rows.add("v1");
        RuntimeException failure = new IllegalStateException("At once");
        rows.onRead(id, () -> {
            throw failure;
        });

        assertThat(failureOf(a.price(id))).isSameAs(failure);

        rows.put(id, "v2");
        assertThat(get(a.price(id))).isEqualTo("v2");
    }

    @Test
    void aStageThatFailsLaterFailsItsWaitersAndIsNotCached() {
        String id = rows.add("v1");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<String> first = a.price(id);
        a.awaitStage(id);
        CompletableFuture<String> second = waiting(nodeA, () -> a.price(id));
        IOException failure = new IOException("Later");

        delay.completeExceptionally(failure);

        assertThat(failureOf(first)).isSameAs(failure);
        assertThat(failureOf(second)).isSameAs(failure);
        assertThat(get(b.price(id))).isEqualTo("v1");
        assertThat(rows.loads(id)).isEqualTo(2);
    }

    @Test
    void aStageThatNeverCompletesHoldsOthersUpForLockWait() {
        String id = rows.add("v1");
        var unused = a.delayNext(id);
        CompletableFuture<String> stuck = a.impatient(id);
        a.awaitStage(id);

        assertThat(get(b.impatient(id))).isEqualTo("v1");
        assertThat(get(a.impatient(id))).isEqualTo("v1");
        assertThat(stuck).isNotDone();
    }

    @Test
    void aMethodThatNeedsItsCallersTransactionGetsIt() {
        String id = rows.add("v1");

        assertThat(nodeA.bean(Boundary.class).run(() -> get(a.inCallersTransaction(id))))
                .isEqualTo("v1");
        assertThat(nodeB.bean(Boundary.class).run(() -> get(b.inCallersTransaction(id))))
                .isEqualTo("v1");

        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void aNullInPlaceOfAStageIsExplained() {
        assertThat(failureOf(a.noStage())).hasMessageContaining("null in place of a stage");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCallerThatCancelsHarmsNoOther(int cancelling) {
        String id = rows.add("v1");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<String> first = a.price(id);
        a.awaitStage(id);
        List<CompletableFuture<String>> callers = List.of(first, waiting(nodeA, () -> a.price(id)));

        callers.get(cancelling).cancel(true);
        delay.complete(null);

        assertThat(get(callers.get(1 - cancelling))).isEqualTo("v1");
        assertThat(get(b.price(id))).isEqualTo("v1");
        assertThat(rows.loads(id)).isOne();
    }

    @Test
    void anEvictionVoidsAStageThatIsStillOpen() {
        String id = rows.add("v1");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<String> early = a.price(id);
        a.awaitStage(id);

        get(b.change(id, "v2"));
        delay.complete(null);

        assertThat(get(early)).isEqualTo("v1");
        assertThat(get(a.price(id))).isEqualTo("v2");
        assertThat(get(b.price(id))).isEqualTo("v2");
    }

    @Test
    void anEvictionComesWhenTheStageCompletesEvenIfItsCallerHasCancelled() {
        String id = rows.add("v1");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<Void> write = a.change(id, "v2");
        assertThat(a.priceNow(id)).isEqualTo("v1");

        write.cancel(true);
        delay.complete(null);

        soon().until(() -> a.priceNow(id).equals("v2"));
    }

    @Test
    void aWriteThatFailsEvicts() {
        String later = rows.add("v1");
        String atOnce = rows.add("v1");
        Stream.of(later, atOnce).forEach(a::priceNow);
        Stream.of(later, atOnce).forEach(b::priceNow);
        IOException failure = new IOException("No reply");
        a.delayNext(later).completeExceptionally(failure);

        assertThat(failureOf(a.save(later, "v2"))).isSameAs(failure);
        assertThatThrownBy(() -> a.changeAndThrow(atOnce, "v2")).hasMessage("After the write");

        assertThat(Stream.of(later, atOnce).map(a::priceNow)).containsOnly("v2");
        soon().untilAsserted(() ->
                assertThat(Stream.of(later, atOnce).map(b::priceNow)).containsOnly("v2"));
    }

    @Test
    void aPutIsStoredBeforeItsStageCompletes() {
        String id = rows.add("v1");

        assertThat(get(a.save(id, "v2"))).isEqualTo("v2");

        assertThat(a.price(id)).isCompletedWithValue("v2");
        assertThat(b.priceNow(id)).isEqualTo("v2");
        assertThat(rows.loads(id)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPutThatAnotherOvertookOnlyEvicts(boolean sameNode) {
        String id = rows.add("v0");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<String> slow = a.save(id, "v1");
        get((sameNode ? a : b).save(id, "v2"));

        delay.complete(null);
        get(slow);

        assertThat(a.priceNow(id)).isEqualTo("v2");
        assertThat(b.priceNow(id)).isEqualTo("v2");
    }

    @Test
    void theCallerMayChangeItsArgumentsAndItsResult() {
        String id = rows.add("v");
        List<String> parts = new ArrayList<>(List.of(id));
        CompletableFuture<List<String>> stage;

        try (FaultProxy.Hold redis = proxy.holdRequests(FaultProxy.Scope.ALL, id)) {
            stage = a.joined(parts);
            redis.awaitHeld();
            parts.add("later");
        }
        assertThat(get(stage)).containsExactly(id);
        get(stage).clear();

        assertThat(get(a.joined(List.of(id)))).containsExactly(id);
    }

    @Test
    void anArgumentThatCannotBeCopiedKeepsTheCallOnTheCallersThread() {
        String id = rows.add("unused");
        String caller = Thread.currentThread().getName();

        assertThat(get(a.priceFrom(id, () -> Thread.currentThread().getName()))).isEqualTo(caller);

        assertThat(b.priceNow(id)).isEqualTo(caller);
    }

    @Test
    void aRequestScopedBeanIsCalledOnTheCallersInstance() {
        RequestContextController request = nodeA.bean(RequestContextController.class);
        request.activate();
        try {
            Visitor visitor = nodeA.bean(Visitor.class);
            visitor.setName("guest");

            assertThat(get(visitor.greeting("1"))).isEqualTo("Hello guest");
            assertThat(visitor.greeting("1")).isCompletedWithValue("Hello guest");
        } finally {
            request.deactivate();
        }
    }

    @Test
    void methodsOfOneCacheMayCallEachOtherForTheSameKey() {
        List<String> ids = Stream.of("1", "2", "3", "4").map(rows::add).toList();

        assertThat(Call.start(() -> a.priceByWaiting(ids.get(0))).result()).isEqualTo("1");
        assertThat(get(a.priceByDelegating(ids.get(1)))).isEqualTo("2");
        assertThat(get(a.pricesOneByOne(ids.subList(2, 4))).values()).containsExactly("3", "4");

        assertThat(ids).map(b::priceNow).containsExactly("1", "2", "3", "4");
        assertThat(ids).allMatch(id -> rows.loads(id) == 1);
    }

    @Test
    void anOpenStageKeepsItsPlaceUnderTheLoadLimit() {
        String slow = rows.add("slow");
        String other = rows.add("other");
        CompletableFuture<Void> delay = a.delayNext(slow);
        CompletableFuture<String> occupant = a.limited(slow);
        a.awaitStage(slow);

        assertThat(get(a.limited(other))).isEqualTo("list price");

        delay.complete(null);
        get(occupant);
        assertThat(get(a.limited(other))).isEqualTo("other");
    }

    @Test
    void aBackupIsServedWhileTheRefreshsStageIsOpenAndAnEvictionRemovesEveryCopy() {
        String id = rows.add("v1");
        get(a.hotPrice(id));
        site.redis.admin().del(Site.entry("hot", id));
        rows.put(id, "v2");
        CompletableFuture<Void> refresh = a.delayNext(id);

        assertThat(get(a.hotPrice(id))).isEqualTo("v1");
        a.awaitStage(id);
        assertThat(get(b.hotPrice(id))).isEqualTo("v1");
        refresh.complete(null);

        soon().until(() ->
                get(b.hotPrice(id)).equals("v2") && site.copies("hot", id).size() == 4);
        assertThat(rows.loads(id)).isEqualTo(2);
        get(a.change(id, "v3"));
        assertThat(site.copies("hot", id)).isEmpty();
    }

    @Test
    void aLoadRunsOutsideTheTransactionUntilThatHasWritten() {
        String id = rows.add("unused");
        rows.onRead(id, () -> Narayana.registry().getTransactionKey() == null ? "outside" : "inside");
        String written = rows.add("v1");
        String afterWrite = rows.add("unused");
        rows.onRead(afterWrite, () -> Narayana.registry().getTransactionKey() == null ? "outside" : "inside");
        a.priceNow(written);

        nodeA.bean(Boundary.class).run(() -> {
            assertThat(get(a.price(id))).isEqualTo("outside");
            get(a.change(written, "v2"));
            assertThat(get(a.price(written))).isEqualTo("v2");
            assertThat(get(a.price(afterWrite))).isEqualTo("inside");
            assertThat(site.copies("prices", afterWrite)).isEmpty();
            return null;
        });

        assertThat(b.priceNow(afterWrite)).isEqualTo("inside");
    }

    @Test
    void aPutInATransactionOnlyEvictsAndDoesSoAgainOnCommit() {
        String id = rows.add("v1");

        nodeA.bean(Boundary.class).run(() -> {
            get(a.save(id, "v2"));
            assertThat(site.copies("prices", id)).isEmpty();
            // Others still see the committed row.
            rows.put(id, "v1");
            assertThat(Call.start(() -> b.priceNow(id)).result()).isEqualTo("v1");
            rows.put(id, "v2");
            return null;
        });

        assertThat(a.priceNow(id)).isEqualTo("v2");
        soon().until(() -> b.priceNow(id).equals("v2"));
    }

    @Test
    void aStageThatOutlastsItsTransactionEvictsWhenItCompletes() {
        String id = rows.add("v1");
        CompletableFuture<Void> delay = a.delayNext(id);
        CompletableFuture<Void> write = nodeA.bean(Boundary.class).run(() -> a.change(id, "v2"));
        assertThat(a.priceNow(id)).isEqualTo("v1");

        delay.complete(null);
        get(write);

        assertThat(a.priceNow(id)).isEqualTo("v2");
    }

    @Test
    void stoppingTheApplicationEndsOpenStagesAndFreesTheirKeys() {
        String id = rows.add("v1");
        CompletableFuture<String> open;
        try (CdiNode stopping = node.start()) {
            Remote remote = stopping.bean(Remote.class);
            var unused = remote.delayNext(id);
            open = remote.price(id);
            remote.awaitStage(id);
        }

        assertThat(failureOf(open)).isInstanceOf(CancellationException.class);
        assertThat(get(b.price(id))).isEqualTo("v1");
    }

    /** Returns once the call waits for another's load. */
    private static <T> CompletableFuture<T> waiting(CdiNode node, Supplier<CompletableFuture<T>> call) {
        long before = statistics(node, "prices").lockWaits();
        CompletableFuture<T> stage = call.get();
        soon().until(() -> statistics(node, "prices").lockWaits() > before);
        return stage;
    }

    private static <T> T get(CompletionStage<T> stage) {
        return stage.toCompletableFuture()
                .copy()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    private static Throwable failureOf(CompletionStage<?> stage) {
        return get(stage.handle((result, failure) -> failure));
    }
}
