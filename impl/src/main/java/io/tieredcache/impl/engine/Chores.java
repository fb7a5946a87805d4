package io.tieredcache.impl.engine;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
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
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, threads("alarm"));
    private final ExecutorService workers = Executors.newCachedThreadPool(threads("redis"));

    Chores() {
        alarms.setRemoveOnCancelPolicy(true);
    }

    public static ThreadFactory threads(String purpose) {
        AtomicInteger count = new AtomicInteger();
        // Since Java 19, a thread that inherits no thread-locals does not inherit this either.
        ClassLoader application = Thread.currentThread().getContextClassLoader();
        return task -> {
            Thread thread = new Thread(null, task, "tieredcache-" + purpose + "-" + count.incrementAndGet(), 0, false);
            thread.setDaemon(true);
            thread.setContextClassLoader(application);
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

    /** For a task that takes no time, and must not wait for a chore that Redis holds up. */
    Future<?> after(long nanos, Runnable task) {
        return alarms.schedule(task, nanos, TimeUnit.NANOSECONDS);
    }

    /** For tasks that block on Redis, of which there is a bounded number. */
    Executor workers() {
        return workers;
    }

    void stopTimer() {
        stop(timer);
        stop(alarms);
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
