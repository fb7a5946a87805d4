package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Chores;
import jakarta.enterprise.concurrent.ContextService;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Runs the application's code in the background, with the context of the caller that asks for it.
 *
 * <p>The threads are our own. A managed executor starts its threads on a caller's stack, and before Java 24 such a thread
 * keeps that stack's class loaders for as long as it lives, which is past an undeployment.
 */
final class Background implements Executor {
    /** Threads are made on demand. One that joins a future is made up for, so nested asynchronous calls can't starve. */
    private static final int MOST_THREADS = 128;

    private final ContainerService<Object> contexts =
            new ContainerService<>(Object.class, "java:comp/DefaultContextService", () -> null);
    private final ForkJoinPool own;

    /** Kept apart, since Java SE lacks the API. */
    private static final class Contexts {
        static Executor capture(Object service) {
            return ((ContextService) service).currentContextExecutor();
        }
    }

    Background(ClassLoader application) {
        AtomicInteger count = new AtomicInteger();
        own = new ForkJoinPool(
                MOST_THREADS,
                pool -> {
                    ForkJoinWorkerThread thread = workerOf(pool);
                    thread.setName("tieredcache-background-" + count.incrementAndGet());
                    thread.setContextClassLoader(application);
                    return thread;
                },
                null,
                true);
    }

    /** Made on a thread of its own, or it would keep the inheritable thread-locals of one caller, such as a tenant. */
    private static ForkJoinWorkerThread workerOf(ForkJoinPool pool) {
        AtomicReference<@Nullable ForkJoinWorkerThread> worker = new AtomicReference<>();
        Semaphore made = new Semaphore(0);
        Chores.threads("starter")
                .newThread(() -> {
                    try {
                        worker.set(new ForkJoinWorkerThread(pool) {});
                    } finally {
                        made.release();
                    }
                })
                .start();
        made.acquireUninterruptibly();
        return requireNonNull(worker.get());
    }

    /** For one task of this caller's. */
    @Override
    public void execute(Runnable task) {
        forThisCaller().execute(task);
    }

    /** For tasks that other threads will submit later on this caller's behalf. */
    Executor forThisCaller() {
        Object service = contexts.get();
        if (service == null) {
            return own;
        }
        Executor inContext = Contexts.capture(service);
        return task -> own.execute(() -> {
            AtomicBoolean begun = new AtomicBoolean();
            try {
                // Each task gets a copy: Payara keeps an entity manager in the context, and closes it after one task.
                inContext.execute(() -> Contexts.capture(service).execute(() -> {
                    begun.set(true);
                    task.run();
                }));
            } finally {
                // A container refuses while the application starts or stops, and somebody waits for the task.
                if (!begun.get()) {
                    task.run();
                }
            }
        });
    }

    /** For an eviction, which must not be lost at shutdown. */
    static void runOrHere(Executor executor, Runnable task) {
        try {
            executor.execute(task);
        } catch (RejectedExecutionException e) {
            task.run();
        }
    }

    void applicationStarted() {

        contexts.settle();
    }

    void close() {
        own.shutdown();
        // Queued evictions get their chance before what still runs is interrupted.
        own.awaitQuiescence(1, TimeUnit.SECONDS);
        Chores.stop(own);
    }
}
