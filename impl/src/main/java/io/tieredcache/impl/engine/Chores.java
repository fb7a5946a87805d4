package io.tieredcache.impl.engine;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A node's own threads. They run none of the application's code, and are not the container's, since some containers hold
 * managed tasks back until the application has started.
 */
public final class Chores {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int TIMER_THREADS = 3;
    private static final Duration LONGEST_STOP = Duration.ofSeconds(5);

    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(TIMER_THREADS, threads("chore"));
    private final ExecutorService workers = Executors.newCachedThreadPool(threads("redis"));

    Chores() {}

    public static ThreadFactory threads(String purpose) {
        AtomicInteger count = new AtomicInteger();
        return task -> {
            Thread thread = new Thread(null, task, "tieredcache-" + purpose + "-" + count.incrementAndGet(), 0, false);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs the chore again and again, never twice at once, whatever it throws. */
    @SuppressWarnings("FutureReturnValueIgnored") // nothing is thrown into the future
    public void every(Duration pause, Runnable chore) {
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        chore.run();
                    } catch (RuntimeException | OutOfMemoryError e) {
                        LOG.log(Level.WARNING, "A background task failed; it will run again.", e);
                    }
                },
                pause.toNanos(),
                pause.toNanos(),
                TimeUnit.NANOSECONDS);
    }

    /** For tasks that block on one server each. */
    Executor workers() {
        return workers;
    }

    void stopTimer() {
        stop(timer);
    }

    void stopWorkers() {
        stop(workers);
    }

    public static void stop(ExecutorService executor) {
        executor.shutdownNow();
        try {
            executor.awaitTermination(LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
