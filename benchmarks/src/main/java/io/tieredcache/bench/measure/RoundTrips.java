package io.tieredcache.bench.measure;

import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;

/** Counts, at the server, the round trips of one thread's cold misses. */
@SuppressWarnings("NullAway.Init")
public class RoundTrips extends Stage {
    private static final int MISSES = 2_000;

    private LongFunction<Object> reader;

    @Override
    void prepare() {
        reader = startNode().reader();
        // The first miss connects and loads scripts.
        checkValue(MISSES, reader.apply(MISSES));
    }

    @Benchmark
    public void count() {
        long before = redis.socketReads();
        readEach(reader);
        // Rounded, since a node also polls Redis now and then.
        Figures.report(Figure.ROUND_TRIPS, Math.round(10.0 * (redis.socketReads() - before) / MISSES) / 10.0);
    }

    private void readEach(LongFunction<Object> node) {
        LongStream.range(0, MISSES).forEach(id -> checkValue(id, node.apply(id)));
    }

    @Override
    void verify() {
        check(loads() == MISSES, loads() + " of " + MISSES + " calls were loads");
        readEach(startNode().reader());
        check(loads() == MISSES, "Redis lacks " + (loads() - MISSES) + " of the values");
    }
}
