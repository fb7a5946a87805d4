package io.tieredcache.bench.measure;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;

/** Measures the heap as the collector sees it. */
final class Heap {
    static final long MEGABYTE = 1 << 20;

    private Heap() {}

    static long live() {
        // The second collection frees what the first one's cleaners have let go.
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
