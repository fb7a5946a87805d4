package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Lets concurrent callers share a trip to Redis.
 *
 * <p>Each queues its errand, and whoever finds nobody under way takes all that is queued. So a lone caller pays no
 * hand-off. The driver wakes the head of the queue after it lets go; as a caller queues before it tries to drive, none is
 * left behind.
 */
public final class Convoy<E extends Convoy.Errand> {
    /** Sleeping and being woken costs more than all else in a hit on a near server, and about as much as these. */
    private static final int YIELDS_BEFORE_SLEEP = 24;

    private final Consumer<List<E>> trip;
    private final long patienceNanos;
    private final Queue<E> queue = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean underWay = new AtomicBoolean();
    /** Whether the last trip was shared. A hint, so threads may race on it. */
    private boolean busy;

    /** One caller's part. What the driver wrote to it is visible to that caller afterwards. */
    public static class Errand {
        final Thread caller = Thread.currentThread();
        volatile boolean done;
        /** Set before a last look at whether there is anything to wait for, so that no wake-up is lost. */
        volatile boolean asleep;

        /** Lets its caller go before the trip has ended. */
        final void finish() {
            if (!done) {
                done = true;
                wake();
            }
        }

        final void wake() {
            if (asleep) {
                LockSupport.unpark(caller);
            }
        }

        /** Runs on the caller's thread whenever that wakes in vain, which it does once its patience has run out. */
        void stillWaiting() {}
    }

    public Convoy(Consumer<List<E>> trip) {
        this(trip, Long.MAX_VALUE);
    }

    Convoy(Consumer<List<E>> trip, long patienceNanos) {
        this.trip = trip;
        this.patienceNanos = patienceNanos;
    }

    /** Returns when a trip has carried the errand, however that ended. */
    @SuppressWarnings("ThreadPriorityCheck") // yielding only saves time
    public void carry(E errand) {
        // An interrupt must not lose an eviction, nor close a virtual thread's socket under the other callers.
        boolean interrupted = Thread.interrupted();
        queue.add(errand);
        if (busy && !underWay.get()) {
            // Lets callers that are ready to run get on board.
            Thread.yield();
        }
        for (int yields = 0; !errand.done; ) {
            if (!underWay.get() && underWay.compareAndSet(false, true)) {
                drive();
            } else if (yields < YIELDS_BEFORE_SLEEP) {
                yields++;
                Thread.yield();
            } else {
                sleep(errand);
                interrupted |= Thread.interrupted();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void sleep(E errand) {
        errand.asleep = true;
        if (!errand.done && underWay.get()) {
            LockSupport.parkNanos(this, patienceNanos);
        }
        errand.asleep = false;
        if (!errand.done) {
            errand.stillWaiting();
        }
    }

    private void drive() {
        List<E> errands = new ArrayList<>();
        try {
            for (E next = queue.poll(); next != null; next = queue.poll()) {
                errands.add(next);
            }
            if (!errands.isEmpty()) {
                busy = errands.size() > 1;
                trip.accept(errands);
            }
        } finally {
            errands.forEach(Errand::finish);
            underWay.set(false);
            E head = queue.peek();
            if (head != null) {
                head.wake();
            }
        }
    }
}
