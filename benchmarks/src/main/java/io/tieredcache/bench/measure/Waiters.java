package io.tieredcache.bench.measure;

import io.tieredcache.bench.data.Product;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.openjdk.jmh.annotations.Benchmark;

/** Sends 200 callers on 4 nodes to one cold key, and times from the end of the load until the last has its value. */
public class Waiters extends Stage {
    private static final int NODES = 4;
    private static final int CALLERS = 200;
    private static final int WARM_UP = 60;
    private static final int ROUNDS = 20;

    private final List<LongFunction<Object>> readers = new ArrayList<>();
    private final ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
    private final SplittableRandom random = new SplittableRandom(1);

    @Override
    void prepare() throws Exception {
        for (int node = 0; node < NODES; node++) {
            readers.add(startNode().reader());
        }
        for (int round = 0; round < WARM_UP; round++) {
            millisToServeAll(ROUNDS + round, Duration.ofMillis(10));
        }
    }

    @Benchmark
    public void time() throws Exception {
        DescriptiveStatistics millis = new DescriptiveStatistics();
        for (int round = 0; round < ROUNDS; round++) {
            // Loads of one length could keep step with a waiter's polling.
            millis.addValue(millisToServeAll(round, Duration.ofMillis(random.nextInt(50, 250))));
        }
        Figures.report(Figure.WORST, millis.getMax());
        Figures.report(Figure.MEDIAN, millis.getPercentile(50));
    }

    private double millisToServeAll(long id, Duration load) throws Exception {
        Phaser calling = new Phaser(CALLERS);
        AtomicLong loadEnd = new AtomicLong();
        database.duringLoad(() -> {
            calling.awaitAdvance(0);
            long end = System.nanoTime() + load.toNanos();
            while (end - System.nanoTime() > 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
            loadEnd.set(System.nanoTime());
        });
        List<Callable<Long>> calls = IntStream.range(0, CALLERS)
                .<Callable<Long>>mapToObj(caller -> () -> {
                    calling.arrive();
                    Product product = (Product) readers.get(caller % NODES).apply(id);
                    check(product.id() == id, "A caller got another key's value");
                    return System.nanoTime() - loadEnd.get();
                })
                .toList();
        long last = 0;
        for (Future<Long> call : callers.invokeAll(calls)) {
            last = Math.max(last, call.get());
        }
        return last / 1e6;
    }

    @Override
    void verify() {
        callers.shutdown();
        check(loads() == ROUNDS, loads() + " loads in " + ROUNDS + " rounds");
    }
}
