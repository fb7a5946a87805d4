package io.tieredcache.bench.measure;

import io.tieredcache.bench.subject.Settings;
import io.tieredcache.bench.subject.Subject;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;
import org.jspecify.annotations.Nullable;

/** Reads and evicts a million keys of skewed popularity, with a local tier that holds only a few of them. */
@SuppressWarnings("NullAway.Init")
public class Zipf extends Loop {
    private static final int KEYS = 1_000_000;
    private static final double SKEW = 0.99;
    private static final int CALLS_PER_WRITE = 20;
    private static final int PRELOADED = 200_000;
    private static final long LOCAL_HEAP = 32 * Heap.MEGABYTE;
    /** What a peer keeps beside a value: the key, a holder, and a node of its map. */
    private static final int PEER_ENTRY_BYTES = 160;

    /** Ranks, which serve as ids. A negative one is written. */
    private final int[] script = new int[1 << 21];

    private int peerEntries;
    private Subject node;
    private LongFunction<Object> reader;
    private long emptyHeap;

    @Override
    Settings settings() {
        return super.settings().withLocalLimit(LOCAL_HEAP, peerEntries);
    }

    @Override
    void prepare() throws Exception {
        ZipfDistribution ranks = new ZipfDistribution(new Well19937c(1), KEYS, SKEW);
        SplittableRandom random = new SplittableRandom(1);
        Arrays.setAll(script, call -> random.nextInt(CALLS_PER_WRITE) == 0 ? -ranks.sample() : ranks.sample());
        peerEntries = (int) (LOCAL_HEAP / (valueBytes() + PEER_ENTRY_BYTES));
        node = startNode();
        reader = node.reader();
        checkValue(1, reader.apply(1));
        emptyHeap = Heap.live();
        readAll(reader, LongStream.range(0, PRELOADED).map(i -> PRELOADED - i).toArray());
    }

    private long valueBytes() {
        long before = Heap.live();
        Object[] values = LongStream.range(0, 4_096).mapToObj(shape::valueOf).toArray();
        try {
            return (Heap.live() - before) / values.length;
        } finally {
            Reference.reachabilityFence(values);
        }
    }

    @Override
    @Nullable
    Object call(Caller caller) {
        int rank = script[caller.nextIndex(script.length)];
        if (rank > 0) {
            return reader.apply(rank);
        }
        node.evict(-rank);
        return null;
    }

    @Override
    void verify() {
        Figures.report(Figure.HEAP, (double) (Heap.live() - emptyHeap) / Heap.MEGABYTE);
        Figures.report(Figure.LOAD_SHARE, 100.0 * loads() / calls());
        check(loads() > 0 && loads() < calls() / 2, loads() + " of " + calls() + " calls were loads");
        check(redisHits() > 0 && redis.publications() > 0, "Redis gave no value, or nothing was published");
        checkValue(1, reader.apply(1));
    }
}
