package io.tieredcache.it.writes;

import static io.tieredcache.it.writes.Kind.COPIED;
import static io.tieredcache.it.writes.Kind.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.TieredCached;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Write-through outside transactions. */
class PutIT extends OnSite {

    public record Offer(int id, int amount) {}

    @ApplicationScoped
    public static class Offers {
        @Inject
        Database database;

        @TieredCached(name = "offers")
        public Optional<Offer> find(int id) {
            return Optional.ofNullable(database.load(id)).map(amount -> new Offer(id, amount));
        }

        @TieredPut(name = "offers", key = "result.id")
        public Offer create(int id, int amount) {
            return new Offer(id, database.write(id, amount));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theResultBecomesTheEntryOnEveryNodeWithoutALoad(Kind kind) {
        int id = site.cachedRow(kind, 1, a, b);

        assertThat(a.put(kind, id, () -> database.write(id, 2))).isEqualTo(2);

        long localHits = a.statistics(kind).localHits();
        assertThat(a.find(kind, id)).isEqualTo(2);
        assertThat(a.statistics(kind).localHits()).isEqualTo(localHits + 1);
        Site.soon().until(() -> b.find(kind, id) == 2);
        assertThat(database.loads(id)).isOne();
        site.assertEverywhere(kind, id, 2, a, b);
    }

    @Test
    void theBackupHoldsTheResultToo() {
        int id = site.cachedRow(COPIED, 1, a);
        a.put(COPIED, id, () -> database.write(id, 2));
        database.write(id, 3);

        site.expire(COPIED, id);

        assertThat(b.find(COPIED, id)).isEqualTo(2);
    }

    @Test
    void caffeineGetsTheResultOnlyAfterRedis() {
        try (FaultProxy proxy = FaultProxy.to(site.redis.port())) {
            Store slow = site.start(node -> node.set("tieredcache.redis.uri", proxy.uri()));
            int id = site.cachedRow(PLAIN, 1, slow);
            FaultProxy.Hold write = proxy.holdRequests(FaultProxy.Scope.ALL, Site.entry(PLAIN, id) + "_backup");
            Call<Integer> put = Call.start(() -> slow.put(PLAIN, id, () -> database.write(id, 2)));
            write.awaitHeld();

            Call<Integer> read = Call.start(() -> slow.find(PLAIN, id)).awaitParked();
            assertThat(site.witness.find(PLAIN, id)).isEqualTo(1);
            assertThat(read.isDone()).isFalse();

            write.release();
            assertThat(put.result()).isEqualTo(2);
            assertThat(read.result()).isEqualTo(2);
            slow.node().close();
        }
    }

    @ParameterizedTest
    @MethodSource("races")
    void aLatePutNeverLeavesItsOlderValue(Kind kind, Write newer, Rival rival) {
        int id = site.cachedRow(kind, 0, a, b);
        Gate written = new Gate();
        Call<Integer> late = Call.start(() -> a.put(kind, id, () -> {
            database.write(id, 1);
            written.pass();
            return 1;
        }));
        written.awaitArrival();

        newer.run(nodeOf(rival), kind, id, () -> database.write(id, 2));
        written.open();

        assertThat(late.result()).isEqualTo(1);
        site.assertEverywhere(kind, id, 2, newer, nodeOf(rival), a, b);
    }

    @ParameterizedTest
    @MethodSource("races")
    void aPutThatBeganFirstAndWroteLastLeavesNoOlderValue(Kind kind, Write older, Rival rival) {
        int id = site.cachedRow(kind, 0, a, b);
        Gate begun = new Gate();
        Call<Integer> first = Call.start(() -> a.put(kind, id, () -> {
            begun.pass();
            return database.write(id, 2);
        }));
        begun.awaitArrival();

        older.run(nodeOf(rival), kind, id, () -> database.write(id, 1));
        assertThat(nodeOf(rival).find(kind, id)).isEqualTo(1);
        begun.open();

        assertThat(first.result()).isEqualTo(2);
        site.assertEverywhere(kind, id, 2, older, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aPutThatBeganLastWroteFirstAndEndedLastLeavesNoOlderValue(Rival rival) {
        int id = site.cachedRow(COPIED, 0, a, b);
        Gate begun = new Gate();
        Gate written = new Gate();
        Call<Integer> newer = Call.start(() -> nodeOf(rival).put(COPIED, id, () -> {
            begun.pass();
            return database.write(id, 2);
        }));
        begun.awaitArrival();
        Call<Integer> older = Call.start(() -> a.put(COPIED, id, () -> {
            database.write(id, 1);
            written.pass();
            return 1;
        }));
        written.awaitArrival();

        begun.open();
        newer.result();
        written.open();
        older.result();

        site.assertEverywhere(COPIED, id, 2, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void eightPutsAtOnceLeaveTheRowsLastValueInEachOfAHundredRounds(Kind kind) {
        for (int round = 0; round < 100; round++) {
            int id = site.cachedRow(kind, -1, a);

            Callers.start(8, amount -> (amount % 2 == 0 ? a : b).put(kind, id, () -> database.write(id, amount)))
                    .results();

            Integer last = database.select(id);
            assertThat(site.witness.find(kind, id)).isEqualTo(last);
            Site.soon().until(() -> last.equals(a.find(kind, id)) && last.equals(b.find(kind, id)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSlowLoadDoesNotOverwriteAPut(Rival rival) {
        int id = database.add(1);
        Gate loaded = database.holdNextLoad(id);
        Call<Integer> reader = Call.start(() -> nodeOf(rival).find(COPIED, id));
        loaded.awaitArrival();

        a.put(COPIED, id, () -> database.write(id, 2));
        loaded.open();

        assertThat(reader.result()).isEqualTo(1);
        site.assertEverywhere(COPIED, id, 2, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aPutThatThrowsEvicts(Kind kind) {
        int id = site.cachedRow(kind, 1, a, b);
        RuntimeException failure = new IllegalStateException("after the write");

        assertThatThrownBy(() -> a.put(kind, id, () -> {
                    database.write(id, 2);
                    throw failure;
                }))
                .isSameAs(failure);

        site.assertEverywhere(kind, id, 2, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aPutOfNullReplacesTheValueAndItsBackup(Kind kind) {
        int id = site.cachedRow(kind, 1, a, b);

        a.put(kind, id, () -> database.write(id, null));

        assertThat(site.witness.find(kind, id)).isNull();
        assertThat(database.loads(id)).isOne();
        site.assertEverywhere(kind, id, null, a, b);
    }

    @Test
    void aPutWhoseKeyComesFromTheResultEvictsTheCachedAbsence() {
        Offers offers = site.start(node -> node.weld(weld -> weld.addBeanClass(Offers.class)))
                .node()
                .bean(Offers.class);
        int id = database.unusedId();
        assertThat(offers.find(id)).isEmpty();

        offers.create(id, 7);

        assertThat(offers.find(id)).contains(new Offer(id, 7));
        assertThat(database.loads(id)).isEqualTo(2);
    }
}
