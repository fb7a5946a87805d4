package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.subject.Library;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.openjdk.jmh.runner.RunnerException;

/** Runs rows and prints them as they come. A trial runs once, however many rows show it. */
public final class Session {
    private final Jmh jmh;
    private final Predicate<Library> chosen;
    private final PrintStream out;
    private final Map<Trial, Measurement> measured = new HashMap<>();
    private final Map<Trial, String> failures = new HashMap<>();

    public Session(Jmh jmh, Predicate<Library> chosen, PrintStream out) {
        this.jmh = jmh;
        this.chosen = chosen;
        this.out = out;
    }

    public Outcome run(Row row) {
        out.println(row.id() + ": " + row.work());
        for (Trial trial : row.trials()) {
            if (chosen.test(trial.library())) {
                print(row.nameOf(trial), measure(trial, row.figures()));
            }
        }
        Outcome outcome = new Outcome(row, measured);
        if (!outcome.describeRatio().isEmpty()) {
            print(
                    "ratio",
                    outcome.describeRatio() + " "
                            + outcome.rankedPeers().get(0).library().title());
        }
        outcome.verdicts().forEach(verdict -> print("target", verdict));
        out.println();
        return outcome;
    }

    public int failures() {
        return failures.size();
    }

    private String measure(Trial trial, List<Figure> shown) {
        if (!measured.containsKey(trial) && !failures.containsKey(trial)) {
            try {
                measured.put(trial, jmh.measure(trial));
            } catch (RunnerException e) {
                failures.put(trial, rootOf(e).toString());
            }
        }
        Measurement measurement = measured.get(trial);
        return measurement == null ? "FAILED: " + failures.get(trial) : measurement.describe(shown);
    }

    /** JMH hands a benchmark's exception over as a suppressed one. */
    private static Throwable rootOf(Throwable failure) {
        if (failure.getCause() != null) {
            return rootOf(failure.getCause());
        }
        return failure.getSuppressed().length > 0 ? rootOf(failure.getSuppressed()[0]) : failure;
    }

    private void print(String name, String text) {
        out.printf("  %-18s%s%n", name, text);
    }
}
