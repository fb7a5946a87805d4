package io.tieredcache.it.writes;

import static io.tieredcache.it.writes.Kind.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Narayana;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Evictions and puts inside JTA transactions. */
class TransactionalWriteIT extends OnSite {

    private record Hook(Runnable beforeCommit, Runnable afterEnd) implements Synchronization {
        /** Narayana reports the end to the last registered first. */
        Void register() {
            Narayana.registry().registerInterposedSynchronization(this);
            return null;
        }

        @Override
        public void beforeCompletion() {
            beforeCommit.run();
        }

        @Override
        public void afterCompletion(int status) {
            afterEnd.run();
        }
    }

    @ParameterizedTest
    @MethodSource("writes")
    void theWriterReadsItsWriteAndOthersDoOnlyAfterTheCommit(Kind kind, Write write) {
        int id = site.cachedRow(kind, 1, a, b);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> write.run(a, kind, id, () -> database.write(id, 2)));

            assertThat(writer.run(() -> a.find(kind, id))).isEqualTo(2);
            assertStillCached(kind, id, 1);

            writer.commit();
        }
        site.assertEverywhere(kind, id, 2, write, a, b);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aRollbackLeavesTheEntryAsItWas(Kind kind, Write write) {
        int id = site.cachedRow(kind, 1, a, b);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> write.run(a, kind, id, () -> database.write(id, 2)));
            assertThat(writer.run(() -> a.find(kind, id))).isEqualTo(2);

            writer.rollBack();
        }
        assertThat(database.select(id)).isEqualTo(1);
        assertStillCached(kind, id, 1);
    }

    @ParameterizedTest
    @MethodSource("races")
    void whatOthersLoadBeforeTheCommitIsGoneAfterIt(Kind kind, Write write, Rival rival) {
        int id = database.add(1);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> write.run(a, kind, id, () -> database.write(id, 2)));
            assertThat(writer.run(() -> a.find(kind, id))).isEqualTo(2);

            assertThat(nodeOf(rival).find(kind, id)).isEqualTo(1);
            writer.commit();
        }
        site.assertEverywhere(kind, id, 2, write, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aCommittedPutNeedsNoLoad(Kind kind) {
        int id = database.add(1);

        a.inTransaction(() -> a.put(kind, id, () -> database.write(id, 2)));

        assertThat(List.of(a.find(kind, id), b.find(kind, id))).containsOnly(2);
        assertThat(database.loads(id)).isZero();
    }

    @ParameterizedTest
    @MethodSource("races")
    void aPutThatIsDelayedAfterItsCommitNeverOverwritesALaterWrite(Kind kind, Write newer, Rival rival) {
        int id = site.cachedRow(kind, 0, a, b);
        Gate committed = new Gate();
        try (OpenTransaction first = new OpenTransaction(a)) {
            first.run(() -> a.put(kind, id, () -> database.write(id, 1)));
            first.run(new Hook(() -> {}, committed::pass)::register);
            Call<Void> ending = first.end();
            committed.awaitArrival();
            assertThat(database.select(id)).isEqualTo(1);
            assertThat(site.witness.find(kind, id)).as("ahead of the put").isZero();

            Store second = nodeOf(rival);
            second.inTransaction(() -> newer.run(second, kind, id, () -> database.write(id, 2)));
            committed.open();
            ending.result();
        }
        site.assertEverywhere(kind, id, 2, newer, nodeOf(rival), a, b);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void ofTwoWritesInOneTransactionTheLastCounts(Kind kind, Write last) {
        int id = site.cachedRow(kind, 0, a, b);

        a.inTransaction(() -> {
            a.put(kind, id, () -> database.write(id, 1));
            return last.run(a, kind, id, () -> database.write(id, 2));
        });

        site.assertEverywhere(kind, id, 2, last, a, b);
    }

    @Test
    void aPutBuiltOnASnapshotFromBeforeAnotherWriteEndsAsAnEviction() {
        int id = database.add(1);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> database.select(id));
            b.shelf().evict(id, () -> database.write(id, 2));

            assertThat(writer.run(() -> a.put(PLAIN, id, () -> database.select(id))))
                    .isEqualTo(1);
            writer.commit();
        }
        site.assertEverywhere(PLAIN, id, 2, a, b);
    }

    @ParameterizedTest
    @EnumSource
    void aCommitThatFailsHasNoEffect(Write write) {
        int id = site.cachedRow(PLAIN, 1, a, b);
        try (OpenTransaction writer = new OpenTransaction(a)) {
            writer.run(() -> write.run(a, PLAIN, id, () -> database.write(id, 2)));
            writer.run(new Hook(
                    () -> {
                        throw new IllegalStateException("The flush failed");
                    },
                    () -> {})::register);

            assertThat(writer.end().failure()).hasRootCauseMessage("The flush failed");
        }
        assertStillCached(PLAIN, id, 1);
    }

    @Test
    void anExceptionThatRollsBackEvictsNothing() {
        int id = site.cachedRow(PLAIN, 1, a, b);

        assertThatThrownBy(() -> a.shelf().evictInTransaction(id, () -> {
                    database.write(id, 2);
                    throw new IllegalArgumentException();
                }))
                .isInstanceOf(IllegalArgumentException.class);

        assertStillCached(PLAIN, id, 1);
    }

    @Test
    void aCheckedExceptionCommitsAndSoEvicts() {
        int id = site.cachedRow(PLAIN, 1, a, b);

        assertThatThrownBy(() -> a.shelf().evictInTransaction(id, () -> {
                    database.write(id, 2);
                    throw new IOException();
                }))
                .isInstanceOf(IOException.class);

        site.assertEverywhere(PLAIN, id, 2, a, b);
    }

    @Test
    void anInnerTransactionTakesEffectOnItsOwnCommit() {
        int outerRow = site.cachedRow(PLAIN, 1, a, b);
        int innerRow = site.cachedRow(PLAIN, 1, a, b);
        try (OpenTransaction outer = new OpenTransaction(a)) {
            outer.run(() -> a.put(PLAIN, outerRow, () -> database.write(outerRow, 2)));
            outer.run(() -> a.inTransaction(() -> a.put(PLAIN, innerRow, () -> database.write(innerRow, 2))));

            site.assertEverywhere(PLAIN, innerRow, 2, a, b);
            assertThat(outer.run(() -> a.inTransaction(() -> a.find(PLAIN, outerRow))))
                    .isEqualTo(1);
            outer.rollBack();
        }
        assertStillCached(PLAIN, outerRow, 1);
    }

    @Test
    void beforeEvictsAtOnceAndAgainOnCommit() {
        int id = site.cachedRow(PLAIN, 1, a);

        a.shelf().evictBeforeToo(id, () -> {
            database.write(id, 2);
            assertThat(Call.start(() -> a.find(PLAIN, id)).result()).isEqualTo(1);
            assertThat(database.loads(id)).isEqualTo(2);
        });

        site.assertEverywhere(PLAIN, id, 2, a, b);
    }

    @Test
    void aTransactionThatTimesOutHasNoEffectAndHoldsNobodyUp() {
        int written = site.cachedRow(PLAIN, 1, a, b);
        int loaded = database.add(1);
        int writtenLate = site.cachedRow(PLAIN, 1, a, b);
        try (OpenTransaction slow = new OpenTransaction(a, 3)) {
            slow.run(() -> a.put(PLAIN, written, () -> database.write(written, 2)));
            slow.run(() -> database.write(loaded, 2));
            assertThat(slow.run(() -> a.find(PLAIN, loaded))).isEqualTo(2);

            Site.soon().until(() -> slow.run(Narayana.manager()::getStatus) == Status.STATUS_ROLLEDBACK);

            assertThat(slow.run(() -> a.put(PLAIN, writtenLate, () -> 2))).isEqualTo(2);
            assertStillCached(PLAIN, written, 1);
            site.assertEverywhere(PLAIN, loaded, 1, a, b);
            site.assertEverywhere(PLAIN, writtenLate, 1, a, b);
            assertThat(slow.end().failure()).isInstanceOf(Exception.class);
        }
        site.assertEverywhere(PLAIN, written, 1, a, b);
    }

    private void assertStillCached(Kind kind, int id, int amount) {
        int loads = database.loads(id);
        assertThat(List.of(a.find(kind, id), b.find(kind, id), site.witness.find(kind, id)))
                .containsOnly(amount);
        assertThat(database.loads(id)).as("loads").isEqualTo(loads);
    }
}
