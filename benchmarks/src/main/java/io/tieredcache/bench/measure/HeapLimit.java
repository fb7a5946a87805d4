package io.tieredcache.bench.measure;

import io.tieredcache.bench.subject.Ours;
import io.tieredcache.bench.subject.Settings;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Overfills TieredCache's local tier, and compares the heap's growth with {@code local-max-size}. */
@SuppressWarnings("NullAway.Init")
public class HeapLimit extends Stage {
    private static final long LIMIT = 16 * Heap.MEGABYTE;
    private static final int STEP = 8_192;

    private Ours node;

    @Override
    Settings settings() {
        return super.settings().withLocalLimit(LIMIT, Integer.MAX_VALUE);
    }

    @Override
    void prepare() {
        node = (Ours) startNode();
        checkValue(0, node.reader().apply(0));
    }

    @Benchmark
    public void measure() throws Exception {
        long before = Heap.live();
        for (long first = 1; !isFull() && first < LIMIT / 32; first += STEP) {
            readAll(node.reader(), LongStream.range(first, first + STEP).toArray());
        }
        Figures.report(Figure.HEAP_SHARE, (double) (Heap.live() - before) / LIMIT);
    }

    private boolean isFull() {
        return node.statistics().sizeEvictions() >= STEP;
    }

    @Override
    void verify() {
        check(isFull() && node.statistics().localBytes() > 0.9 * LIMIT, "The local tier is not full");
    }
}
