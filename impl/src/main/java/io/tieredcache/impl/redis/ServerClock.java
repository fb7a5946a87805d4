package io.tieredcache.impl.redis;

import java.util.List;

/**
 * One server's clock, carried forward from its last {@code TIME} by this node's {@link System#nanoTime()}. It errs on the
 * late side, so a deadline on that clock is never overrun, and this machine's time of day plays no part.
 */
final class ServerClock {
    private static final long NANOS_PER_MILLI = 1_000_000;
    /** More than two clocks drift apart between probes. */
    private static final long DRIFT_NANOS = 100_000;

    private volatile long offsetNanos;
    private boolean known;

    /** Takes a reply to {@code TIME}. A slow one says little, so an earlier estimate stands if it agrees with it. */
    void learn(List<?> time, long askedAt) {
        long nanos = Long.parseLong(Bytes.text(time.get(0))) * 1_000_000_000
                + Long.parseLong(Bytes.text(time.get(1))) * 1000;
        long latest = nanos - askedAt;
        long earliest = nanos - System.nanoTime();
        long carried = offsetNanos + DRIFT_NANOS;
        offsetNanos = known && carried - earliest >= 0 && latest - carried >= 0 ? carried : latest;
        known = true;
    }

    /** Milliseconds since 1970. */
    long now() {
        return (System.nanoTime() + offsetNanos) / NANOS_PER_MILLI;
    }
}
