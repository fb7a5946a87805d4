package io.tieredcache.impl.engine;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * When this node last evicted, or heard of an eviction of, a cache's keys. Keys share the cells of a fixed table, so a
 * moment may be too late but is never too early. Moments are {@link System#nanoTime()}s.
 */
final class Markers {
    private final Table table;
    private final int salt;
    private final AtomicLong cleared = new AtomicLong();

    /** Shared by all caches of a node. */
    static final class Table {
        private static final int BITS = 16;

        private final AtomicLongArray cells = new AtomicLongArray(1 << BITS);

        /** Cells count from here, so that 0 is decades ago. */
        private final long origin = System.nanoTime() - (1L << 60);
    }

    Markers(Table table, String cache) {
        this.table = table;
        this.salt = cache.hashCode();
    }

    /** Notes an eviction now, and returns the moment of the one before. */
    long mark(Object key) {
        long previous = table.cells.getAndAccumulate(cell(key), System.nanoTime() - table.origin, Math::max);
        return table.origin + Math.max(previous, cleared.get());
    }

    void markAll(long moment) {
        cleared.accumulateAndGet(moment - table.origin, Math::max);
    }

    long lastEviction(Object key) {
        return table.origin + Math.max(table.cells.get(cell(key)), cleared.get());
    }

    private int cell(Object key) {
        return (int) (((((long) salt << 32) ^ key.hashCode()) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - Table.BITS));
    }
}
