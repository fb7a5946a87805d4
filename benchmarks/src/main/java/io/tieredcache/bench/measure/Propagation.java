package io.tieredcache.bench.measure;

import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.subject.Subject;
import java.time.Duration;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.openjdk.jmh.annotations.Benchmark;

/** Times from the start of an eviction to the start of the first read, on another node, that no longer hits. */
@SuppressWarnings("NullAway.Init")
public class Propagation extends Stage {
    private static final int WARM_UP = 5_000;
    private static final int EVICTIONS = 5_000;
    private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();

    private Subject evictor;
    private LongFunction<Object> otherNode;

    @Override
    void prepare() {
        evictor = startNode();
        otherNode = startNode().reader();
        read(-1);
        long before = redis.hits();
        LongStream.range(0, 1_000).forEach(again -> read(-1));
        check(redis.hits() - before < 100, "The other node does not keep local entries");
        LongStream.range(EVICTIONS, EVICTIONS + WARM_UP).forEach(this::millisToReach);
    }

    @Benchmark
    public void time() {
        DescriptiveStatistics millis = new DescriptiveStatistics(
                LongStream.range(0, EVICTIONS).mapToDouble(this::millisToReach).toArray());
        Figures.report(Figure.P99, millis.getPercentile(99));
        Figures.report(Figure.MEDIAN, millis.getPercentile(50));
    }

    private void read(long id) {
        check(((Product) otherNode.apply(id)).id() == id, "A read gave another key's value");
    }

    @SuppressWarnings("ThreadPriorityCheck") // polling must leave a core to Redis and the subscriber
    private double millisToReach(long id) {
        read(id);
        long loads = database.loads();
        long start = System.nanoTime();
        evictor.evict(id);
        while (true) {
            long elapsed = System.nanoTime() - start;
            read(id);
            if (database.loads() > loads) {
                return elapsed / 1e6;
            }
            check(elapsed < PATIENCE_NANOS, "An eviction never reached the other node");
            Thread.yield();
        }
    }

    @Override
    void verify() {
        check(loads() == 2 * EVICTIONS, loads() + " loads, not one before and one after each eviction");
    }
}
