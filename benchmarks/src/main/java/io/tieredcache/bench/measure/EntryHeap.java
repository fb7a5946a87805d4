package io.tieredcache.bench.measure;

import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Measures by how much the heap grows per local entry, with its key and its small value. */
@SuppressWarnings("NullAway.Init")
public class EntryHeap extends Stage {
    /**
     * Enough to fill what a cache allocates once. A hash table is as full after these as after all, and stays below the size
     * that G1 rounds up to a whole region.
     */
    private static final int FIRST = 1 << 14;

    private static final int ALL = 2 * FIRST;

    private final long[] ids =
            LongStream.range(0, ALL).map(id -> 100_000_000 + id).toArray();
    private LongFunction<Object> reader;

    @Override
    void prepare() throws Exception {
        reader = startNode().reader();
        readAll(reader, Arrays.copyOf(ids, FIRST));
    }

    @Benchmark
    public void measure() throws Exception {
        long before = Heap.live();
        readAll(reader, Arrays.copyOfRange(ids, FIRST, ALL));
        Figures.report(Figure.ENTRY_HEAP, (double) (Heap.live() - before) / (ALL - FIRST));
    }

    @Override
    void verify() throws Exception {
        resetCounts();
        readAll(reader, ids);
        check(loads() == 0 && redisHits() < ALL / 100, "The local tier has not kept all entries");
    }
}
