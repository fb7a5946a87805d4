package io.tieredcache.it.history;

import io.tieredcache.it.history.Fault.Excuse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Works out, for each node and row, the oldest version that a read beginning now may return.
 *
 * <p>A write binds its own node as it returns, whatever is wrong with Redis. It binds the others once Redis has
 * acknowledged it: at once under {@code consistency=version}, else after {@code local-ttl} or after the reader has reached
 * Redis for two seconds, whichever is sooner. Only writes that don't bind all nodes yet are kept, so memory does not grow
 * with the length of a run.
 */
final class Promises {
    /** For a node to find out that it missed a message or that a primary was replaced, and to replay its queue. */
    static final long NOTICE = 2000;

    /** From the end of a fault to reaching Redis: an attempt under way has to time out, and the next one to begin. */
    private static final long RECONNECTION = Member.REDIS_TIMEOUT_MILLIS + 500;

    /** Leaves room to add a delay. */
    private static final long NOT_YET = Long.MAX_VALUE / 2;

    private final RunClock clock;
    private final List<Member> members;
    private final AtomicReferenceArray<Write> floors =
            new AtomicReferenceArray<>(Subject.ALL.size() * Table.SLOTS * Member.COUNT);
    private final Queue<Write> returned = new ConcurrentLinkedQueue<>();
    private final List<Write> pending = new ArrayList<>();
    private final long[] readsFrom = new long[Member.COUNT];
    private final long[] writesFrom = new long[Member.COUNT];
    private volatile long onePrimaryFrom;

    /** A write whose call has returned. */
    static final class Write {
        final Row row;
        private final String kind;
        private final Member writer;
        private final long returnedAt;
        private volatile long acknowledgedAt = NOT_YET;

        private Write(Row row, String kind, Member writer, long returnedAt) {
            this.row = row;
            this.kind = kind;
            this.writer = writer;
            this.returnedAt = returnedAt;
        }

        @Override
        public String toString() {
            return "%s of version %d by node %d, returned at %d ms and %s"
                    .formatted(
                            kind,
                            row.version(),
                            writer.number,
                            returnedAt,
                            acknowledgedAt == NOT_YET
                                    ? "not yet acknowledged"
                                    : "acknowledged or overdue at " + acknowledgedAt + " ms");
        }
    }

    Promises(RunClock clock, List<Member> members) {
        this.clock = clock;
        this.members = members;
    }

    /** Returns the newest write that binds the node, or null. Take it before the read begins. */
    Write floor(Member reader, Subject subject, int id) {
        return floors.get(cell(reader, subject, id));
    }

    void wrote(Member writer, String kind, Row row) {
        Write write = new Write(row, kind, writer, clock.now());
        bind(writer, write);
        if (row.subject().verifiesHits() && isQueueSettled(write)) {
            write.acknowledgedAt = write.returnedAt;
            members.forEach(reader -> bind(reader, write));
        } else {
            returned.add(write);
        }
    }

    synchronized void faultBegins(Excuse excuse, int victim) {
        excuseUntil(NOT_YET, excuse, victim);
    }

    /** Returns how long it takes until all that the fault held up binds all nodes. */
    synchronized long faultEnded(Excuse excuse, int victim) {
        excuseUntil(clock.now(), excuse, victim);
        return switch (excuse) {
            case NONE -> 0;
            case REFUSALS -> NOTICE;
            case ISOLATION, OUTAGE -> RECONNECTION + NOTICE;
            case TWO_PRIMARIES -> 2 * NOTICE;
        };
    }

    /** Raises the floors that have fallen due. */
    synchronized void advance() {
        for (Write write = returned.poll(); write != null; write = returned.poll()) {
            pending.add(write);
        }
        long now = clock.now();
        Map<List<Object>, Boolean> queues = new HashMap<>();
        for (Write write : pending) {
            if (write.acknowledgedAt == NOT_YET
                    && (now >= Math.max(write.returnedAt, writesFrom[write.writer.number]) + NOTICE
                            || queues.computeIfAbsent(
                                    List.of(write.writer, write.row.subject()), queue -> isQueueSettled(write)))) {
                write.acknowledgedAt = now;
            }
        }
        pending.removeIf(write -> bindThoseDue(write, now));
    }

    synchronized boolean bindAllNodes() {
        return returned.isEmpty() && pending.isEmpty();
    }

    private boolean isQueueSettled(Write write) {
        return clock.now() >= onePrimaryFrom && write.writer.queuesNoEvictions(write.row.subject());
    }

    private void excuseUntil(long end, Excuse excuse, int victim) {
        for (int node = 0; node < Member.COUNT; node++) {
            boolean hit = excuse != Excuse.NONE && (excuse != Excuse.ISOLATION || node == victim);
            if (hit) {
                writesFrom[node] = end + RECONNECTION;
            }
            if (hit && excuse != Excuse.REFUSALS) {
                readsFrom[node] = end + RECONNECTION;
            }
        }
        if (excuse == Excuse.TWO_PRIMARIES) {
            onePrimaryFrom = end + NOTICE;
        }
    }

    /** Returns whether the write now binds all nodes. */
    private boolean bindThoseDue(Write write, long now) {
        boolean all = true;
        for (Member reader : members) {
            if (now >= dueAt(write, reader)) {
                bind(reader, write);
            } else {
                all = false;
            }
        }
        return all;
    }

    private long dueAt(Write write, Member reader) {
        Subject subject = write.row.subject();
        if (subject.verifiesHits()) {
            return write.acknowledgedAt;
        }
        long expiry = write.acknowledgedAt + subject.localTtlMillis;
        return subject.hearsBroadcasts()
                ? Math.min(expiry, Math.max(write.acknowledgedAt, readsFrom[reader.number]) + NOTICE)
                : expiry;
    }

    private void bind(Member reader, Write write) {
        floors.accumulateAndGet(
                cell(reader, write.row.subject(), write.row.id()),
                write,
                (held, offered) -> held == null || held.row.version() < offered.row.version() ? offered : held);
    }

    @SuppressWarnings("EnumOrdinal") // an index into an array that lasts one run
    private static int cell(Member reader, Subject subject, int id) {
        return (subject.ordinal() * Table.SLOTS + Table.slotOf(id)) * Member.COUNT + reader.number;
    }
}
