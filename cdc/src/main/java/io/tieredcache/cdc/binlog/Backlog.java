package io.tieredcache.cdc.binlog;

import io.tieredcache.cdc.mapping.Evictions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries evictions from the thread that reads to the one that applies them. What is read during one round trip to Redis
 * shares the next, and a full backlog makes the reader, and so the server, wait.
 */
final class Backlog {
    /** About 2,000 short keys. */
    static final int FULL = 128 << 10;

    private Evictions evictions = new Evictions();
    private @Nullable Position reached;
    private long asOf;
    private boolean ended;

    /**
     * All that was waiting.
     *
     * @param reached holds once these evictions are done
     * @param asOf a {@link System#nanoTime()}; all changes before it lie ahead of that position
     */
    record Batch(Evictions evictions, @Nullable Position reached, long asOf, boolean last) {}

    Backlog(long asOf) {
        this.asOf = asOf;
    }

    synchronized void add(Evictions more) throws InterruptedException {
        while (evictions.weight() >= FULL) {
            wait();
        }
        evictions.addAll(more);
        notifyAll();
    }

    synchronized void reach(Position position, long moment) {
        reached = position;
        if (moment - asOf > 0) {
            asOf = moment;
        }
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    synchronized Batch take(Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        while (evictions.weight() == 0 && !ended && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        Batch batch = new Batch(evictions, reached, asOf, ended);
        evictions = new Evictions();
        notifyAll();
        return batch;
    }
}
