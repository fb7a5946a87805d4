package io.tieredcache.bench.measure;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Carries the figures that a benchmark finds by itself out of JMH's fork, as secondary results. */
public final class Figures implements InternalProfiler {
    private static final Map<Figure, Double> FOUND = new ConcurrentHashMap<>();

    private long startNanos;
    private long compiledMillis;

    static void report(Figure figure, double value) {
        FOUND.put(figure, value);
    }

    @Override
    public String getDescription() {
        return "The benchmark's own figures";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        FOUND.clear();
        startNanos = System.nanoTime();
        compiledMillis = compilationMillis();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (benchmark.getMode() != Mode.SingleShotTime) {
            report(Figure.COMPILING, 1e6 * (compilationMillis() - compiledMillis) / (System.nanoTime() - startNanos));
        }
        return FOUND.entrySet().stream()
                .map(found -> new ScalarResult(found.getKey().name(), found.getValue(), "", AggregationPolicy.AVG))
                .toList();
    }

    private static long compilationMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }
}
