package io.tieredcache.it.writes;

import static io.tieredcache.it.writes.Kind.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import jakarta.enterprise.context.control.RequestContextController;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads inside JTA transactions, whose snapshots are MariaDB's own. */
class TransactionalReadIT extends OnSite {
    private Store sharing;

    @BeforeAll
    void startSharingNode() {
        sharing = site.start(node -> node.set("tieredcache.default.in-transaction", "share"));
    }

    @ParameterizedTest
    @MethodSource("races")
    void aSnapshotFromBeforeAWriteAndItsEvictionIsNotCached(Kind kind, Write write, Rival rival) {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            reader.run(() -> database.select(id));
            Store writer = nodeOf(rival);
            writer.inTransaction(() -> write.run(writer, kind, id, () -> database.write(id, 2)));
            // A put's entry would answer the reader, unless Redis has dropped it.
            site.redis.admin().del(Site.entry(kind, id), Site.entry(kind, id) + "_backup");

            boolean putIsLocal = write == Write.PUT && rival == Rival.SAME_NODE;
            assertThat(reader.run(() -> a.find(kind, id))).isEqualTo(putIsLocal ? 2 : 1);
            reader.commit();
        }
        site.assertEverywhere(kind, id, 2, write, nodeOf(rival), a, b);
    }

    @ParameterizedTest
    @EnumSource(names = {"EVICT", "CLEAR"})
    void anOldSnapshotIsNotCachedByANodeThatHearsNoBroadcasts(Write write) {
        UnaryOperator<CdiNode.Builder> withoutBroadcasts =
                node -> node.set("tieredcache.namespace", "quiet").set("tieredcache.default.consistency", "ttl");
        Store writer = site.start(withoutBroadcasts);
        Store reader = site.start(withoutBroadcasts);
        int id = database.add(1);
        try (OpenTransaction transaction = new OpenTransaction(reader)) {
            transaction.run(() -> database.select(id));
            write.run(writer, PLAIN, id, () -> database.write(id, 2));

            assertThat(transaction.run(() -> reader.find(PLAIN, id))).isEqualTo(1);
            transaction.commit();

            assertThat(writer.find(PLAIN, id)).isEqualTo(2);
            Site.soon().until(() -> reader.find(PLAIN, id) == 2);
        } finally {
            writer.node().close();
            reader.node().close();
        }
    }

    @Test
    void anOldSnapshotIsNotCachedWhenRedisHasDroppedTheEvictionsMarker() {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            reader.run(() -> database.select(id));
            b.shelf().evict(id, () -> database.write(id, 2));
            site.awaitBroadcasts();
            assertThat(site.redis.admin().del(Site.entry(PLAIN, id) + "_evicted"))
                    .isOne();

            assertThat(reader.run(() -> a.find(PLAIN, id))).isEqualTo(1);
            reader.commit();
        }
        site.assertEverywhere(PLAIN, id, 2, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aCallerThatWaitsForAnOldSnapshotsLoadDoesNotGetIt(Rival rival) {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            reader.run(() -> database.select(id));
            b.shelf().evict(id, () -> database.write(id, 2));
            Gate loaded = database.holdNextLoad(id);
            Call<Integer> old = Call.start(() -> reader.run(() -> a.find(PLAIN, id)));
            loaded.awaitArrival();

            assertThat(nodeOf(rival).find(PLAIN, id)).isEqualTo(2);

            loaded.open();
            assertThat(old.result()).isEqualTo(1);
            reader.commit();
        }
        site.assertEverywhere(PLAIN, id, 2, a, b);
    }

    @ParameterizedTest
    @MethodSource("races")
    void aLoadThatAWriteOvertakesBeforeTheCommitIsNotCached(Kind kind, Write write, Rival rival) {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            assertThat(reader.run(() -> a.find(kind, id))).isEqualTo(1);

            write.run(nodeOf(rival), kind, id, () -> database.write(id, 2));
            reader.commit();
        }
        site.assertEverywhere(kind, id, 2, write, nodeOf(rival), a, b);
    }

    @ParameterizedTest
    @EnumSource
    void anUncommittedRowReachesNoWaiterAndNoTierThoughTheCacheWasNotToldOfTheWrite(Rival rival) {
        int id = database.add(1);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> database.write(id, 2));
            Gate loaded = database.holdNextLoad(id);
            Call<Integer> own = Call.start(() -> writer.run(() -> a.find(PLAIN, id)));
            loaded.awaitArrival();
            Call<Integer> waiter =
                    Call.start(() -> nodeOf(rival).find(PLAIN, id)).awaitParked();

            loaded.open();

            assertThat(own.result()).isEqualTo(2);
            assertThat(waiter.result()).as("with the transaction still open").isEqualTo(1);
            writer.rollBack();
        }
        site.assertEverywhere(PLAIN, id, 1, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionLoadsAKeyOnceAndSharesItOnCommit(Kind kind) {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            assertThat(reader.run(() -> List.of(a.find(kind, id), a.find(kind, id))))
                    .containsOnly(1);
            assertThat(site.redis.admin().exists(Site.entry(kind, id))).isFalse();

            reader.commit();
        }
        assertThat(List.of(a.find(kind, id), b.find(kind, id))).containsOnly(1);
        assertThat(database.loads(id)).isOne();
    }

    @Test
    void aLoadIsForgottenOnRollback() {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(a)) {
            reader.run(() -> a.find(PLAIN, id));
            reader.rollBack();
        }

        assertThat(site.redis.admin().exists(Site.entry(PLAIN, id))).isFalse();
        a.find(PLAIN, id);
        assertThat(database.loads(id)).isEqualTo(2);
    }

    @Test
    void twoHundredCallersOfAColdTransactionalMethodMakeOneLoad() {
        // A first commit loads classes, which can take longer than waiters wait for one.
        List.of(a, b).forEach(node -> node.shelf().findInTransaction(database.add(1)));
        int id = database.add(1);
        Gate loaded = database.holdNextLoad(id);

        Callers<Integer> callers =
                Callers.start(200, number -> (number % 2 == 0 ? a : b).shelf().findInTransaction(id));
        loaded.awaitArrival();
        callers.calls().forEach(Call::awaitParked);
        loaded.open();

        assertThat(callers.results()).hasSize(200).containsOnly(1);
        assertThat(database.loads(id)).isOne();
    }

    @Test
    void aTransactionThatHasWrittenDoesNotWaitForAnotherCallersLoad() {
        int written = database.add(1);
        int id = database.add(1);
        Gate loaded = database.holdNextLoad(id);
        Call<Integer> other = Call.start(() -> b.find(PLAIN, id));
        loaded.awaitArrival();
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> a.shelf().evict(written, () -> database.write(written, 2)));

            assertThat(writer.run(() -> a.find(PLAIN, id))).isEqualTo(1);

            assertThat(other.isDone()).isFalse();
        } finally {
            loaded.open();
        }
    }

    @Test
    void withShareALoadIsSharedBeforeItsTransactionEndsAndSurvivesARollback() {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(sharing)) {
            reader.run(() -> sharing.find(PLAIN, id));

            assertThat(b.find(PLAIN, id)).isEqualTo(1);
            reader.rollBack();
        }
        assertThat(site.witness.find(PLAIN, id)).isEqualTo(1);
        assertThat(database.loads(id)).isOne();
    }

    @Test
    void withShareAnOldSnapshotIsStillNotCached() {
        int id = database.add(1);
        try (OpenTransaction reader = new OpenTransaction(sharing)) {
            reader.run(() -> database.select(id));
            b.shelf().evict(id, () -> database.write(id, 2));

            assertThat(reader.run(() -> sharing.find(PLAIN, id))).isEqualTo(1);
            site.assertEverywhere(PLAIN, id, 2, sharing, b);
        }
    }

    @ParameterizedTest
    @EnumSource
    void withShareAKeyThatTheTransactionHasWrittenIsStillNotShared(Write write) {
        int id = database.add(1);
        try (OpenTransaction writer = new OpenTransaction(sharing)) {
            writer.run(() -> write.run(sharing, PLAIN, id, () -> database.write(id, 2)));

            assertThat(writer.run(() -> sharing.find(PLAIN, id))).isEqualTo(2);
            site.assertEverywhere(PLAIN, id, 1, sharing, b);
        }
    }

    @Test
    void aTransactionOfUnknownAgeStoresNothingAndTheLogSaysWhy() throws Exception {
        int id = database.add(1);
        try (Log log = Log.capture()) {
            findInTheManagersOwnTransaction(id);

            assertThat(log.warnings("whose beginning it did not see")).hasSize(1);
        }
        a.find(PLAIN, id);
        assertThat(database.loads(id)).isEqualTo(2);
    }

    @Test
    void aRequestGivesTheAgeOfATransactionInsideIt() throws Exception {
        int id = database.add(1);
        RequestContextController request = a.node().bean(RequestContextController.class);
        request.activate();
        try {
            findInTheManagersOwnTransaction(id);
        } finally {
            request.deactivate();
        }

        b.find(PLAIN, id);
        assertThat(database.loads(id)).isOne();
    }

    private void findInTheManagersOwnTransaction(int id) throws Exception {
        Narayana.manager().begin();
        try {
            assertThat(a.find(PLAIN, id)).isEqualTo(1);
        } finally {
            Narayana.manager().commit();
        }
    }
}
