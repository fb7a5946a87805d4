package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figures;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs trials. The user's JMH options win over a trial's pace. */
public final class Jmh {
    private final Options given;
    private final PrintStream log;

    public Jmh(Options given, PrintStream log) {
        this.given = given;
        this.log = log;
    }

    Measurement measure(Trial trial) throws RunnerException {
        Workload workload = trial.workload();
        Pace pace = workload.pace();
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .include(Pattern.quote(workload.benchmark().getName() + "."))
                .param("library", trial.library().name())
                .mode(given.getBenchModes().stream().findFirst().orElse(pace.mode()))
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(given.getForkCount().orElse(pace.forks()))
                .jvmArgsPrepend(workload.jvmOptions().toArray(String[]::new))
                .shouldFailOnError(true)
                .addProfiler(Figures.class);
        workload.parameters().forEach((name, value) -> {
            if (!given.getParameter(name).hasValue()) {
                options.param(name, value);
            }
        });
        if (pace.mode() == Mode.SingleShotTime) {
            // These benchmarks warm up and repeat by themselves.
            options.threads(1).warmupIterations(pace.warmUps()).measurementIterations(pace.iterations());
        } else {
            TimeValue iteration = TimeValue.milliseconds(pace.iteration().toMillis());
            options.threads(given.getThreads().orElse(workload.threads()))
                    .warmupIterations(given.getWarmupIterations().orElse(pace.warmUps()))
                    .warmupTime(given.getWarmupTime().orElse(iteration))
                    .measurementIterations(given.getMeasurementIterations().orElse(pace.iterations()))
                    .measurementTime(given.getMeasurementTime().orElse(iteration));
            if (given.getProfilers().stream()
                    .noneMatch(profiler -> profiler.getKlass().equals("gc"))) {
                options.addProfiler(GCProfiler.class);
            }
        }
        return Measurement.of(new Runner(
                        options.build(),
                        OutputFormatFactory.createFormatInstance(
                                log, given.verbosity().orElse(VerboseMode.NORMAL)))
                .runSingle());
    }
}
