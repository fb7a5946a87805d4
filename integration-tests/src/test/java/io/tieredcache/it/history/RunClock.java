package io.tieredcache.it.history;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Milliseconds since a run began, less the time for which the machine stalled: no node can keep a deadline while it has no
 * processor. It never runs ahead of real time.
 */
final class RunClock {
    private static final long TICK_NANOS = Duration.ofMillis(10).toNanos();

    private final AtomicLong nanos = new AtomicLong();
    private long tickedAt = System.nanoTime();

    long now() {
        return TimeUnit.NANOSECONDS.toMillis(nanos.get());
    }

    /** Waits for the next tick. One thread calls it. */
    void tick() {
        LockSupport.parkNanos(TICK_NANOS);
        long real = System.nanoTime();
        nanos.addAndGet(Math.min(real - tickedAt, TICK_NANOS * 3 / 2));
        tickedAt = real;
    }

    void sleep(long millis) {
        long end = now() + millis;
        while (now() < end) {
            LockSupport.parkNanos(TICK_NANOS);
        }
    }
}
