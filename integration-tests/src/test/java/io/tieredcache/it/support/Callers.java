package io.tieredcache.it.support;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Many calls, each on its own thread, released together. */
public record Callers<T>(List<Call<T>> calls) {

    /** Returns as the calls begin; {@code work} gets each caller's number, from 0. */
    public static <T> Callers<T> start(int count, IntFunction<T> work) {
        CountDownLatch ready = new CountDownLatch(count);
        Callers<T> callers = new Callers<>(IntStream.range(0, count)
                .mapToObj(number -> Call.start(() -> {
                    ready.countDown();
                    ready.await();
                    return work.apply(number);
                }))
                .toList());
        Gate.await(ready);
        return callers;
    }

    /** Waits for all results; fails the test if a call throws. */
    public List<T> results() {
        return calls.stream().map(Call::result).toList();
    }

    /** Waits for what each call throws; fails the test if one returns. */
    public List<Throwable> failures() {
        return calls.stream().map(Call::failure).toList();
    }
}
