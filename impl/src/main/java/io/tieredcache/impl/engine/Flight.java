package io.tieredcache.impl.engine;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * This node's one attempt to get a key's value. Its leader works and the others wait. A leader that takes too long is
 * relieved by one waiter, but not stopped: the first to finish ends the flight.
 */
final class Flight {
    /** A thread, or an asynchronous read. */
    private volatile @Nullable Object leader;

    private volatile @Nullable Outcome outcome;
    private volatile boolean queued;
    private long reliefAt;
    private @Nullable CompletableFuture<?> changed;

    Flight(Object leader, long reliefAt) {
        this.leader = leader;
        this.reliefAt = reliefAt;
    }

    @Nullable
    Outcome outcome() {
        return outcome;
    }

    boolean isLedBy(Object caller) {
        return leader == caller;
    }

    /** Whether the leader's method has returned, and its transaction has yet to end. */
    boolean isParked() {
        return leader == null;
    }

    /** Whether the leader waits at the {@link Gate}, and holds no lease. */
    boolean isQueued() {
        return queued;
    }

    void park(long until) {
        leader = null;
        relieveAt(until);
    }

    void queue() {
        change(() -> queued = true);
    }

    void relieveAt(long moment) {
        change(() -> {
            queued = false;
            reliefAt = moment;
        });
    }

    void end(Outcome result) {
        change(() -> {
            if (outcome == null) {
                outcome = result;
            }
        });
    }

    /** Makes the caller the leader if relief is due; a queued leader is relieved only by one that need not queue. */
    synchronized boolean tryRelieve(Object caller, boolean passesGate, long nextReliefAt) {
        if (outcome != null || (queued ? !passesGate : System.nanoTime() - reliefAt < 0)) {
            return false;
        }
        leader = caller;
        queued = false;
        reliefAt = nextReliefAt;
        return true;
    }

    /** The wait until the flight ends or changes, or the caller may relieve its leader. */
    synchronized Wait waitOf(boolean passesGate) {
        if (outcome != null || (queued && passesGate)) {
            return Wait.NONE;
        }
        if (changed == null) {
            changed = new CompletableFuture<>();
        }
        return new Wait(queued ? Long.MAX_VALUE : reliefAt - System.nanoTime(), changed);
    }

    private void change(Runnable change) {
        CompletableFuture<?> signal;
        synchronized (this) {
            change.run();
            signal = changed;
            changed = null;
        }
        if (signal != null) {
            signal.complete(null);
        }
    }
}
