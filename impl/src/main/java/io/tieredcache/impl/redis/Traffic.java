package io.tieredcache.impl.redis;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Counts and times this node's requests to Redis. A request is the calls that one caller sends together. */
public final class Traffic {
    public final LongAdder requests = new LongAdder();
    public final LongAdder nanos = new LongAdder();
    /** Calls that Redis refused, or that did not reach it. */
    public final LongAdder errors = new LongAdder();

    private volatile @Nullable Watcher watcher;

    /** Hears of each request, on its caller's thread. */
    public interface Watcher {
        /** Returns what takes the number of failed calls at the end. */
        IntConsumer began(String operation, int calls);
    }

    public void watch(Watcher next) {
        watcher = next;
    }

    void measure(List<? extends Call<?>> calls, Router router) {
        Watcher current = watcher;
        IntConsumer end = current == null
                ? null
                : current.began(calls.get(0).commands.get(0).kind().name(), calls.size());
        long start = System.nanoTime();
        router.run(calls);
        nanos.add(System.nanoTime() - start);
        requests.increment();
        int failed = 0;
        for (Call<?> call : calls) {
            failed += call.result() == null ? 1 : 0;
        }
        if (failed > 0) {
            errors.add(failed);
        }
        if (end != null) {
            end.accept(failed);
        }
    }
}
