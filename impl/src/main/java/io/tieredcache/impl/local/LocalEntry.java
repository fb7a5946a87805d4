package io.tieredcache.impl.local;

import java.util.concurrent.ThreadLocalRandom;

/** One entry in the heap. Its fields fill 40 bytes. */
public class LocalEntry {
    /** Past this many hits only one in {@link #SAMPLE} is written down, so that threads don't fight over a hot entry. */
    private static final int EXACT_HITS = 32;

    private static final int SAMPLE = 64;

    private final Object value;
    private final boolean immutable;
    private final long expiresAt;
    private final int bytes;
    private final long revision;
    /** An estimate, so threads may race on it. */
    private char tally;

    /**
     * Starts without hits.
     *
     * @param immutable whether callers may share the value; otherwise each gets a copy
     * @param expiresAt on the {@link System#nanoTime()} clock
     * @param bytes the estimated heap of key and value
     * @param revision names the write in Redis that the value came from
     */
    public LocalEntry(Object value, boolean immutable, long expiresAt, int bytes, long revision) {
        this.value = value;
        this.immutable = immutable;
        this.expiresAt = expiresAt;
        this.bytes = bytes;
        this.revision = revision;
    }

    public final Object value() {
        return value;
    }

    public final boolean immutable() {
        return immutable;
    }

    public final long expiresAt() {
        return expiresAt;
    }

    public final int bytes() {
        return bytes;
    }

    public final long revision() {
        return revision;
    }

    /** Returns whether this one was written down. */
    final boolean countHit() {
        char seen = tally;
        boolean counts = seen < EXACT_HITS || ThreadLocalRandom.current().nextInt(SAMPLE) == 0;
        if (counts && seen < Character.MAX_VALUE) {
            tally = (char) (seen + 1);
        }
        return counts;
    }

    public final long hits() {
        int seen = tally;
        return seen <= EXACT_HITS ? seen : EXACT_HITS + (long) (seen - EXACT_HITS) * SAMPLE;
    }

    public final void resetHits() {
        tally = 0;
    }

    /** Carries on the count of the entry that it replaces. */
    final void inheritHits(LocalEntry older) {
        tally = older.tally;
    }
}
