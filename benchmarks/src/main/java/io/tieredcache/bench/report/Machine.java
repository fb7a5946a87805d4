package io.tieredcache.bench.report;

import com.sun.management.OperatingSystemMXBean;
import io.tieredcache.bench.subject.RedisSite;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Describes where figures come from. */
public final class Machine {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Machine() {}

    public static String describe() throws IOException {
        OperatingSystemMXBean system = (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        try (RedisSite redis = RedisSite.start(false)) {
            return "%d cores of %s with %d GB, %s, %s %s and %s"
                    .formatted(
                            system.getAvailableProcessors(),
                            processor().orElse(system.getArch()),
                            Math.round((double) system.getTotalMemorySize() / (1 << 30)),
                            system.getName(),
                            System.getProperty("java.vm.name"),
                            System.getProperty("java.version"),
                            redis.version());
        }
    }

    private static Optional<String> processor() throws IOException {
        if (!Files.exists(CPU_INFO)) {
            return Optional.empty();
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
