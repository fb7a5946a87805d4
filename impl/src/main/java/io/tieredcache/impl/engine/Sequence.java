package io.tieredcache.impl.engine;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Finds out from their numbers whether a cache's broadcasts have all arrived. */
final class Sequence {
    /** A message may be overtaken by a later one, or by a read of the counter. */
    static final Duration GRACE = Duration.ofMillis(500);

    private final Set<Long> ahead = new HashSet<>();
    private long complete;
    private long highest;
    private long awaited;
    private long awaitedSince;
    private long counted;
    private long countedAt = System.nanoTime();
    private volatile long completeAt = countedAt;

    /** Takes all up to this number as dealt with. */
    synchronized void restart(long number) {
        ahead.clear();
        complete = number;
        highest = number;
        awaited = number;
        counted = number;
    }

    synchronized void applied(long number) {
        issued(number);
        if (number > complete) {
            ahead.add(number);
            while (ahead.remove(complete + 1)) {
                complete++;
            }
        }
    }

    synchronized void issued(long number) {
        highest = Math.max(highest, number);
    }

    /** Takes a read of the counter that was sent at that {@link System#nanoTime()}. */
    synchronized void counted(long number, long sentAt) {
        issued(number);
        settle();
        // An earlier read that is still awaited stays, or frequent reads would keep ahead of a lagging subscriber for
        // ever.
        if (complete >= counted) {
            counted = number;
            countedAt = sentAt;
            settle();
        }
    }

    /** A moment up to which every broadcast has been applied. */
    long completeAt() {
        return completeAt;
    }

    synchronized long complete() {
        return complete;
    }

    synchronized long highest() {
        return highest;
    }

    /** Whether a message is overdue. It says so once; the caller must then drop all that any message could concern. */
    synchronized boolean missedOne(long now) {
        settle();
        if (complete >= awaited) {
            awaited = highest;
            awaitedSince = now;
            return false;
        }
        if (now - awaitedSince < GRACE.toNanos()) {
            return false;
        }
        restart(highest);
        return true;
    }

    private void settle() {
        if (complete >= counted) {
            completeAt = countedAt;
        }
    }
}
