package io.tieredcache.bench.measure;

import java.util.concurrent.TimeUnit;
import org.jboss.weld.contexts.cache.RequestScopedCache;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;

/** A benchmark of one call, which JMH's threads repeat. */
public abstract class Loop extends Stage {
    private static final int REHEARSING_THREADS = 2;
    /** Above those of JMH's threads. */
    private static final int FIRST_THREAD_INDEX = 1000;

    abstract @Nullable Object call(Caller caller);

    @Benchmark
    public @Nullable Object repeat(Caller caller) {
        return call(caller);
    }

    /**
     * Doubles the warm-up of many threads with one of few. On a small machine, many leave the compiler so little time that
     * the library with the most code would be timed before it is compiled.
     */
    @Override
    final void rehearse(BenchmarkParams benchmark) throws Exception {
        if (benchmark.getThreads() <= REHEARSING_THREADS) {
            return;
        }
        IterationParams warmUp = benchmark.getWarmup();
        long end = System.nanoTime() + warmUp.getCount() * warmUp.getTime().convertTo(TimeUnit.NANOSECONDS);
        inParallel(REHEARSING_THREADS, thread -> {
            Caller caller = Caller.uncounted(FIRST_THREAD_INDEX + thread);
            RequestScopedCache.beginRequest();
            while (end - System.nanoTime() > 0) {
                call(caller);
            }
            RequestScopedCache.endRequest();
        });
    }
}
