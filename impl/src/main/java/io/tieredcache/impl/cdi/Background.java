package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Chores;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs the application's code in the background: on the managed executor, which carries the caller's context, if any. */
final class Background implements Executor {
    private static final int THREADS = 8;

    private final ContainerService<Executor> managed =
            new ContainerService<>(Executor.class, "java:comp/DefaultManagedExecutorService", () -> null);

    /** Its queue is bounded by those who submit. */
    private final ThreadPoolExecutor own = new ThreadPoolExecutor(
            THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Chores.threads("refresh"));

    Background() {
        own.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        Executor executor = managed.get();
        (executor != null ? executor : own).execute(task);
    }

    void applicationStarted() {
        managed.settle();
    }

    void close() {
        Chores.stop(own);
    }
}
