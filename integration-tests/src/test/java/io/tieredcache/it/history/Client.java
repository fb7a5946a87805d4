package io.tieredcache.it.history;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * One thread of calls on one node. Writes go to two rows at a time and then move on. So they race with each other and with
 * loads, and then a row rests for 8 s, in which no later eviction can cover up a lost one.
 */
final class Client implements Runnable {
    /** Below {@code lock-wait}, so that a waiter whom nobody wakes counts as hung. */
    private static final long LONGEST_CALL_MILLIS = 10_000;

    private static final long MILLIS_PER_ROW = 125;
    private static final int BURST = 32;
    private static final int SWEEPS = 3;

    /** Those that answer from Caffeine whenever they can. */
    private static final List<Subject> SWEPT = Subject.ALL.stream()
            .filter(subject -> !subject.verifiesHits() && subject != Subject.SWITCHED)
            .toList();

    private static final long BREATH_NANOS = Duration.ofMillis(6).toNanos();
    private static final long IDLE = Long.MAX_VALUE;

    private final History history;
    private final Member member;
    private final Random random;
    private final Thread thread = new Thread(this, "history-client");
    private volatile long calledAt = IDLE;
    private volatile boolean stopping;

    Client(History history, Member member, long seed) {
        this.history = history;
        this.member = member;
        this.random = new Random(seed);
    }

    /** Returns the first or the second of the rows that are being written at that moment. */
    static int busyRow(long now, int which) {
        return (int) ((now / MILLIS_PER_ROW + which) % Table.ROWS);
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    void stop() {
        stopping = true;
    }

    boolean hasStopped() {
        return !thread.isAlive();
    }

    void checkForHang() {
        if (thread.isAlive() && history.clock.now() - calledAt > LONGEST_CALL_MILLIS) {
            calledAt = history.clock.now();
            history.violation("hang", "node " + member.number + " is at " + Arrays.toString(thread.getStackTrace()));
        }
    }

    @Override
    public void run() {
        while (!stopping) {
            member.serve(this::burst);
            LockSupport.parkNanos(BREATH_NANOS);
        }
    }

    private void burst() {
        for (int i = 0; i < BURST; i++) {
            Operation operation = Operation.draw(random);
            int busy = busyRow(history.clock.now(), random.nextInt(2));
            int id = operation.roams() && random.nextInt(4) > 0 ? random.nextInt(Table.ROWS) : busy;
            call(operation, Subject.ALL.get(random.nextInt(Subject.ALL.size())), id);
        }
        history.budget.spendOperations(BURST);
        for (int i = 0; i < SWEEPS; i++) {
            sweep(SWEPT.get(random.nextInt(SWEPT.size())));
        }
        calledAt = IDLE;
    }

    /** Reads every row, so that a stale one can't go unseen. */
    private void sweep(Subject subject) {
        int first = random.nextInt(Table.ROWS);
        for (int i = 0; i < Table.ROWS; i++) {
            call(Operation.READ, subject, (first + i) % Table.ROWS);
        }
        history.budget.spendOperations(Table.ROWS);
    }

    private void call(Operation operation, Subject subject, int id) {
        calledAt = history.clock.now();
        Visit visit = new Visit(history, member, subject, id);
        try {
            operation.run(visit);
        } catch (RuntimeException | Error e) {
            // A run that has failed stops its nodes under the calls.
            if (!history.isClosed()) {
                StringWriter trace = new StringWriter();
                e.printStackTrace(new PrintWriter(trace));
                visit.violation("error", operation + " threw " + trace);
            }
        }
    }
}
