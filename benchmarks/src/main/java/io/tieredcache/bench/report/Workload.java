package io.tieredcache.bench.report;

import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.Tiers;
import io.tieredcache.bench.subject.Usage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A benchmark with all its parameters but the library. */
public record Workload(
        Class<?> benchmark, Pace pace, int threads, Map<String, String> parameters, List<String> jvmOptions) {
    public static Workload of(Class<?> benchmark, Pace pace) {
        return new Workload(benchmark, pace, 1, Map.of(), List.of());
    }

    public Workload onThreads(int count) {
        return new Workload(benchmark, pace, count, parameters, jvmOptions);
    }

    public Workload onJvmWith(String... options) {
        return new Workload(benchmark, pace, threads, parameters, List.of(options));
    }

    public Workload with(Tiers tiers) {
        return with("tiers", tiers);
    }

    public Workload with(Shape shape) {
        return with("shape", shape);
    }

    public Workload with(Usage usage) {
        return with("usage", usage);
    }

    public Workload with(String parameter, Object value) {
        Map<String, String> more = new HashMap<>(parameters);
        more.put(parameter, value.toString());
        return new Workload(benchmark, pace, threads, Map.copyOf(more), jvmOptions);
    }

    public Trial by(Library library) {
        return new Trial(this, library);
    }

    public List<Trial> byEach(Library... libraries) {
        return Stream.of(libraries).map(this::by).toList();
    }
}
