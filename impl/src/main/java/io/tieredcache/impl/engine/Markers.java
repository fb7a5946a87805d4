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

    /** One is shared by all caches of a node. */
    static final class Table {
        private final AtomicLongArray cells;
        private final int shift;
        /** Cells count from here, so that 0 is decades ago. */
        private final long origin = System.nanoTime() - (1L << 60);

        Table(int bits) {
            cells = new AtomicLongArray(1 << bits);
            shift = Long.SIZE - bits;
        }
    }

    Markers(Table table, String cache) {
        this.table = table;
        this.salt = cache.hashCode();
    }

    /** Notes an eviction now, and returns the moment of the one before. */
    long mark(Object key) {
        long previous = table.cells.getAndAccumulate(cell(key.hashCode()), System.nanoTime() - table.origin, Math::max);
        return table.origin + Math.max(previous, cleared.get());
    }

    void markAll(long moment) {
        cleared.accumulateAndGet(moment - table.origin, Math::max);
    }

    long lastEviction(Object key) {
        return lastEviction(key.hashCode());
    }

    long lastEviction(int hashCode) {
        return table.origin + Math.max(table.cells.get(cell(hashCode)), cleared.get());
    }

    static long later(long one, long other) {
        return one - other > 0 ? one : other;
    }

    private int cell(int hashCode) {
        return (int) (((((long) salt << 32) ^ hashCode) * 0x9E3779B97F4A7C15L) >>> table.shift);
    }
}
