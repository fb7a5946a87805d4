package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Chores;
import io.tieredcache.impl.engine.Delegate;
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
final class Background implements Delegate {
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

    @Override
    public void run(Runnable task, Runnable ifRefused) {
        ofThisCaller().run(task, ifRefused);
    }

    /** For tasks that other threads will submit later on this caller's behalf. Somebody waits for them, so they always run. */
    Executor forThisCaller() {
        Delegate delegate = ofThisCaller();
        return task -> delegate.run(task, task);
    }

    private Delegate ofThisCaller() {
        Object service = contexts.get();
        if (service == null) {
            return (task, never) -> own.execute(task);
        }
        Executor inContext = Contexts.capture(service);
        return (task, ifRefused) -> own.execute(() -> {
            AtomicBoolean begun = new AtomicBoolean();
            try {
                // Each task gets a copy: Payara keeps an entity manager in the context, and closes it after one task.
                inContext.execute(() -> Contexts.capture(service).execute(() -> {
                    begun.set(true);
                    task.run();
                }));
            } finally {
                if (!begun.get()) {
                    ifRefused.run();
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
