package io.tieredcache.bench.report;

import java.time.Duration;
import org.openjdk.jmh.annotations.Mode;

/** How JMH runs a benchmark, unless the command line says otherwise. Zero forks means the runner's own JVM. */
public record Pace(Mode mode, int forks, int warmUps, int iterations, Duration iteration) {
    public static Pace once() {
        return new Pace(Mode.SingleShotTime, 1, 0, 1, Duration.ofSeconds(1));
    }
}
