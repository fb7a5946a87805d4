package io.tieredcache.servers.suite;

import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Stands for other users: runs code on another of the server's threads, in a request of its own. */
@ApplicationScoped
public class Requests {
    @Resource
    ManagedThreadFactory threads;

    @Inject
    Scope scope;

    /** A request under way. */
    public record Running<T>(Thread thread, Future<T> future) {
        public T result() {
            try {
                return future.get(Waiting.LIMIT.toSeconds(), TimeUnit.SECONDS);
            } catch (InterruptedException | ExecutionException | TimeoutException e) {
                throw new IllegalStateException(e);
            }
        }

        public boolean isWaiting() {
            return Set.of(Thread.State.WAITING, Thread.State.TIMED_WAITING).contains(thread.getState());
        }
    }

    @ApplicationScoped
    public static class Scope {
        @ActivateRequestContext
        public <T> T call(Callable<T> work) throws Exception {
            return work.call();
        }
    }

    public <T> Running<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(() -> scope.call(work));
        Thread thread = threads.newThread(task);
        thread.start();
        return new Running<>(thread, task);
    }

    public <T> T call(Callable<T> work) {
        return start(work).result();
    }

    public void run(Runnable work) {
        call(Executors.callable(work));
    }
}
