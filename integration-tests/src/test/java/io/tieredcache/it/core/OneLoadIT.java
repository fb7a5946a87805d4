package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One load per key in the whole deployment. */
@TestInstance(PER_CLASS)
class OneLoadIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final List<CdiNode> nodes = IntStream.range(0, 4)
            .mapToObj(i -> site.start(Shelf.class, Sums.class))
            .toList();
    private final List<Shelf> shelves =
            nodes.stream().map(node -> node.bean(Shelf.class)).toList();
    private final Shelf a = shelves.get(0);
    private final Shelf b = shelves.get(1);

    @ApplicationScoped
    public static class Sums {
        @Inject
        Sums self;

        @Inject
        Rows rows;

        @TieredCached(name = "fibonacci")
        public long fibonacci(int n) {
            return n < 2 ? n : self.fibonacci(n - 1) + self.fibonacci(n - 2);
        }

        @TieredCached(name = "checked")
        public String checked(@CacheKey String key, IOException failure) throws IOException {
            rows.read(key);
            throw failure;
        }

        @TieredCached(name = "list")
        public List<String> list(String key) {
            return new ArrayList<>(List.of(rows.read(key)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void twoHundredCallersOnFourNodesMakeOneLoad(Kind kind) {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);

        Callers<String> callers = Callers.start(200, i -> kind.read(shelves.get(i % 4), key));
        load.awaitArrival();
        callers.calls().forEach(Call::awaitParked);
        load.open();

        assertThat(callers.results()).hasSize(200).containsOnly("v1");
        assertThat(rows.loads(key)).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void callersThatRaceAFastLoadMakeOneLoadPerKey(Kind kind) {
        List<String> keys =
                IntStream.range(0, 100).mapToObj(i -> rows.add("v" + i)).toList();

        List<List<String>> results = Callers.start(
                        12,
                        i -> keys.stream()
                                .map(key -> kind.read(shelves.get(i % 4), key))
                                .toList())
                .results();

        assertThat(results)
                .containsOnly(IntStream.range(0, 100).mapToObj(i -> "v" + i).toList());
        assertThat(keys).allSatisfy(key -> assertThat(rows.loads(key)).isOne());
    }

    @Test
    void aSlowKeyHoldsUpNoOtherKey() {
        String slow = rows.add("slow");
        Gate load = rows.holdNextRead(slow);
        Callers<String> waiting = Callers.start(100, i -> a.plain(slow));
        load.awaitArrival();
        waiting.calls().forEach(Call::awaitParked);

        assertThat(a.plain(rows.add("quick"))).isEqualTo("quick");

        assertThat(waiting.calls()).noneMatch(Call::isDone);
        load.open();
        assertThat(waiting.results()).containsOnly("slow");
        assertThat(rows.loads(slow)).isOne();
    }

    @Test
    void manyLoadsInProgressHoldNoConnection() {
        Gate gate = new Gate();
        List<String> keys = IntStream.range(0, 40).mapToObj(i -> rows.add("")).toList();
        keys.forEach(key -> rows.onRead(key, () -> {
            gate.pass();
            return "slow";
        }));
        Callers<String> loaders = Callers.start(keys.size(), i -> a.plain(keys.get(i)));
        soon().until(() -> keys.stream().allMatch(key -> rows.loads(key) == 1));

        String quick = rows.add("quick");
        a.plain(quick);

        assertThat(site.copies("plain", quick)).hasSize(1);
        assertThat(site.redis.admin().clientList().lines()).hasSizeLessThan(keys.size());
        gate.open();
        assertThat(loaders.results()).containsOnly("slow");
    }

    @ParameterizedTest
    @EnumSource
    void theMethodRunsOnItsCallersThread(Kind kind) {
        String key = rows.add("");
        rows.onRead(key, () -> Thread.currentThread().getName());

        assertThat(kind.read(a, key)).isEqualTo(Thread.currentThread().getName());
    }

    @Test
    void callersThatSharedALoadGetListsOfTheirOwn() {
        Sums sums = nodes.get(0).bean(Sums.class);
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<List<String>> leader = Call.start(() -> sums.list(key));
        load.awaitArrival();
        Call<List<String>> waiter = Call.start(() -> sums.list(key)).awaitParked();
        load.open();

        leader.result().clear();
        assertThat(waiter.result()).containsExactly("v1");
        waiter.result().clear();
        assertThat(sums.list(key)).containsExactly("v1");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void anExceptionReachesTheLoaderAndItsWaitersUnchangedAndIsNotCached() {
        Sums sums = nodes.get(0).bean(Sums.class);
        IOException failure = new IOException("disk");
        String key = rows.add("");
        Gate load = rows.holdNextRead(key);
        Call<String> leader = Call.start(() -> sums.checked(key, failure));
        load.awaitArrival();
        Call<String> waiter =
                Call.start(() -> sums.checked(key, new IOException("unused"))).awaitParked();
        load.open();

        assertThat(leader.failure()).isSameAs(failure);
        assertThat(waiter.failure()).isSameAs(failure);
        IOException next = new IOException("again");
        assertThatThrownBy(() -> sums.checked(key, next)).isSameAs(next);
        assertThat(Site.statistics(nodes.get(0), "checked").loadFailures()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterAFailedLoadAWaiterOnAnotherNodeLoads(boolean error) {
        String key = rows.add("");
        rows.onRead(key, () -> {
            if (error) {
                throw new StackOverflowError("failed");
            }
            throw new IllegalStateException("failed");
        });
        Gate load = rows.holdNextRead(key);
        Call<String> failing = Call.start(() -> a.plain(key));
        load.awaitArrival();
        rows.put(key, "v1");
        Call<String> waiter = Call.start(() -> b.plain(key)).awaitParked();
        load.open();

        assertThat(failing.failure()).hasMessage("failed").hasNoCause();
        assertThat(waiter.result()).isEqualTo("v1");
        assertThat(a.plain(key)).isEqualTo("v1");
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @Test
    void aMethodMayCallItselfThroughTheCache() {
        assertThat(nodes.get(0).bean(Sums.class).fibonacci(40)).isEqualTo(102_334_155);
        assertThat(Site.statistics(nodes.get(0), "fibonacci").loads()).isEqualTo(41);
    }

    @ParameterizedTest
    @EnumSource
    void aLoadThatAsksForItsOwnKeyDoesNotWaitForItself(Kind kind) {
        String key = rows.add("");
        rows.onRead(key, () -> {
            rows.put(key, "inner");
            return "outer of " + kind.read(a, key);
        });

        Call<String> call = Call.start(() -> kind.read(a, key));

        soon().until(call::isDone);
        assertThat(call.result()).isEqualTo("outer of inner");
        assertThat(kind.read(b, key)).isEqualTo("outer of inner");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anInterruptedWaiterLeavesWithItsFlagAndHarmsNobody(int node) {
        Shelf shelf = shelves.get(node);
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<String> leader = Call.start(() -> a.plain(key));
        load.awaitArrival();
        Call<Boolean> interrupted = Call.start(() -> {
                    assertThatThrownBy(() -> shelf.plain(key)).isInstanceOf(CancellationException.class);
                    return Thread.interrupted();
                })
                .awaitParked();
        Call<String> patient = Call.start(() -> shelf.plain(key)).awaitParked();

        interrupted.thread().interrupt();

        assertThat(interrupted.result()).isTrue();
        load.open();
        assertThat(List.of(leader.result(), patient.result())).containsOnly("v1");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aLoadersInterruptIsNotPassedToItsWaiters() {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);
        Call<String> leader = Call.start(() -> a.plain(key));
        load.awaitArrival();
        Call<String> waiter = Call.start(() -> a.plain(key)).awaitParked();

        leader.thread().interrupt();

        assertThat(leader.failure()).hasCauseInstanceOf(InterruptedException.class);
        assertThat(waiter.result()).isEqualTo("v1");
    }

    @Test
    void aThreadWithAPendingInterruptStillLoadsAndEvicts() {
        String key = rows.add("v1");

        Call<Boolean> call = Call.start(() -> {
            Thread.currentThread().interrupt();
            assertThat(a.plain(key)).isEqualTo("v1");
            a.writePlain(key, "v2");
            return Thread.interrupted();
        });

        assertThat(call.result()).isTrue();
        assertThat(b.plain(key)).isEqualTo("v2");
    }
}
