package io.tieredcache.it.support;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One call on a thread of its own. */
public final class Call<T> {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final FutureTask<T> task;
    private final Thread thread;

    private Call(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "test-caller");
        thread.setDaemon(true);
    }

    public static <T> Call<T> start(Callable<T> work) {
        Call<T> call = new Call<>(work);
        call.thread.start();
        return call;
    }

    /** Waits for the result; fails the test if the call throws. */
    public T result() {
        try {
            return outcome();
        } catch (ExecutionException e) {
            throw new AssertionError("The call threw", e.getCause());
        }
    }

    /** Waits for what the call throws; fails the test if it returns. */
    public Throwable failure() {
        try {
            throw new AssertionError("The call returned " + outcome());
        } catch (ExecutionException e) {
            return e.getCause();
        }
    }

    /** Returns once the thread is parked, as a caller is that waits for another's load. */
    public Call<T> awaitParked() {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .failFast("The call ended without waiting", task::isDone)
                .until(() ->
                        thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING);
        return this;
    }

    public boolean isDone() {
        return task.isDone();
    }

    public Thread thread() {
        return thread;
    }

    private T outcome() throws ExecutionException {
        try {
            return task.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException | TimeoutException e) {
            AssertionError stuck = new AssertionError("The call did not end; this is its stack", e);
            stuck.setStackTrace(thread.getStackTrace());
            throw stuck;
        }
    }
}
