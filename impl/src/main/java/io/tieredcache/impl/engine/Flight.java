package io.tieredcache.impl.engine;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * This node's one attempt to get a key's value. Its leader works and the others wait. A leader that takes too long is
 * relieved by one waiter, but not stopped: the first to finish ends the flight.
 */
final class Flight {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private volatile @Nullable Thread leader = Thread.currentThread();
    private volatile @Nullable Outcome outcome;
    private long reliefAt;

    Flight(long reliefAt) {
        this.reliefAt = reliefAt;
    }

    @Nullable
    Outcome outcome() {
        return outcome;
    }

    boolean isLedByThisThread() {
        return leader == Thread.currentThread();
    }

    /** Whether the leader's method has returned, and its transaction has yet to end. */
    boolean isParked() {
        return leader == null;
    }

    void park(long until) {
        leader = null;
        relieveAt(until);
    }

    void relieveAt(long moment) {
        change(() -> reliefAt = moment);
    }

    void end(Outcome result) {
        change(() -> {
            if (outcome == null) {
                outcome = result;
            }
        });
    }

    /** Makes the calling thread the leader, if relief is due. */
    boolean tryRelieve(long nextReliefAt) {
        lock.lock();
        try {
            if (outcome != null || System.nanoTime() - reliefAt < 0) {
                return false;
            }
            leader = Thread.currentThread();
            reliefAt = nextReliefAt;
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until the flight ends, relief is due or the time is up. */
    void await(long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        lock.lock();
        try {
            while (outcome == null) {
                long now = System.nanoTime();
                long left = Math.min(deadline - now, reliefAt - now);
                if (left <= 0) {
                    return;
                }
                changed.awaitNanos(left);
            }
        } finally {
            lock.unlock();
        }
    }

    private void change(Runnable change) {
        lock.lock();
        try {
            change.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
