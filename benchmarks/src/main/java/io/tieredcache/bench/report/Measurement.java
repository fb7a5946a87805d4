package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figure;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.ListStatistics;

/**
 * The figures of one trial.
 *
 * @param spread half the range of the timed iterations, as a share of their mean; 0 for a single one
 */
record Measurement(Map<Figure, Double> figures, double spread) {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double BUSY_COMPILER = 0.25;

    /** The run's time unit must be nanoseconds. */
    static Measurement of(RunResult run) {
        Map<Figure, Double> figures = new EnumMap<>(Figure.class);
        Result<?> primary = run.getPrimaryResult();
        Mode mode = run.getParams().getMode();
        int threads = run.getParams().getThreads();
        double nanos = mode == Mode.Throughput ? threads / primary.getScore() : primary.getScore();
        figures.put(Figure.TIME, nanos);
        // Little's law: each thread always has one call in progress.
        figures.put(Figure.RATE, threads * NANOS_PER_SECOND / nanos);
        if (mode == Mode.SampleTime) {
            figures.put(Figure.P99, primary.getStatistics().getPercentile(99) / NANOS_PER_MILLI);
        }
        Result<?> allocation = run.getSecondaryResults().get("gc.alloc.rate.norm");
        if (allocation != null) {
            // The least, since the last iteration includes the tear-down.
            figures.put(Figure.ALLOCATION, allocation.getStatistics().getMin());
        }
        for (Figure figure : Figure.values()) {
            Result<?> own = run.getSecondaryResults().get(figure.name());
            if (own != null) {
                // A loop reports at its tear-down, and JMH takes the other iterations for zeros.
                boolean once = mode != Mode.SingleShotTime && figure != Figure.COMPILING;
                figures.put(figure, once ? own.getStatistics().getMax() : own.getScore());
            }
        }
        ListStatistics scores = new ListStatistics();
        run.getBenchmarkResults()
                .forEach(fork -> fork.getIterationResults()
                        .forEach(iteration ->
                                scores.addValue(iteration.getPrimaryResult().getScore())));
        return new Measurement(figures, (scores.getMax() - scores.getMin()) / 2 / scores.getMean());
    }

    double get(Figure figure) {
        return figures.getOrDefault(figure, Double.NaN);
    }

    String describe(List<Figure> shown) {
        List<String> parts = new ArrayList<>();
        for (Figure figure : shown) {
            if (figures.containsKey(figure)) {
                boolean timed = parts.isEmpty() && spread > 0;
                parts.add(figure.format(get(figure)) + (timed ? " ±" + Math.round(100 * spread) + "%" : ""));
            }
        }
        if (get(Figure.COMPILING) > BUSY_COMPILER) {
            parts.add("still compiling");
        }
        return String.join(", ", parts);
    }
}
