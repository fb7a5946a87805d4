package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;

/** Drives a {@link Read} for an asynchronous method. No thread waits for a lease, a place at the gate or the method's stage. */
final class AsyncRead {
    final CompletableFuture<Object[]> result = new CompletableFuture<>();
    private final Cache cache;
    private final Read read;
    private final Source.Async source;
    private final Executor executor;
    /** Whether the method can be called only on this thread, which therefore has to do the waiting until it has been. */
    private boolean inline;

    private boolean ended;

    private interface Step {
        /** Returns whether the read goes on. */
        boolean run() throws Exception;
    }

    AsyncRead(Cache cache, List<?> keys, Source.Async source, Executor executor, boolean inline) {
        this.cache = cache;
        this.read = new Read(cache, keys, source, true, !inline);
        this.source = source;
        this.executor = executor;
        this.inline = inline;
    }

    void start() {
        cache.node.asyncReads.add(this);
        Step first = () -> {
            read.begin();
            return true;
        };
        if (inline) {
            drive(first);
        } else {
            resume(first);
        }
    }

    private void resume(Step step) {
        try {
            executor.execute(() -> drive(step));
        } catch (RuntimeException e) {
            fail(e);
        }
    }

    private void drive(Step first) {
        try {
            boolean goesOn = first.run();
            while (goesOn && !read.isDone()) {
                Loading loading = read.advance();
                goesOn = loading != null ? load(loading) : read.isDone() || pause(read.pause());
            }
            if (goesOn) {
                Object[] results = read.results();
                end();
                result.complete(results);
            }
        } catch (Exception | Error e) {
            fail(e);
        }
    }

    private boolean load(Loading loading) throws Exception {
        if (inline && !read.endsWith(loading)) {
            read.load(loading);
            return true;
        }
        CompletableFuture<Object[]> pending;
        try {
            pending = loading.call(source::start);
        } catch (Exception | Error e) {
            return recover(loading, e);
        }
        CompletableFuture<Step> next = pending.handle((results, failure) -> () -> {
            if (failure != null) {
                return recover(
                        loading,
                        failure instanceof CompletionException
                                ? requireNonNullElse(failure.getCause(), failure)
                                : failure);
            }
            loading.succeeded(results);
            return true;
        });
        if (next.isDone()) {
            return next.join().run();
        }
        inline = false;
        // A stage that never completes must neither narrow the gate nor fill the heap.
        Future<?> lapse = cache.node
                .chores()
                .after(cache.settings.longestLease().toNanos(), () -> {
                    loading.leaveGate();
                    cache.node.asyncReads.remove(this);
                });
        var unused = next.thenAccept(step -> {
            lapse.cancel(false);
            resume(step);
        });
        return false;
    }

    private boolean recover(Loading loading, Throwable failure) {
        boolean recovers = read.recovers(loading, failure);
        if (!recovers) {
            fail(failure);
        }
        return recovers;
    }

    private boolean pause(Wait wait) {
        if (inline || wait.nanos() <= 0) {
            read.block(wait);
            return true;
        }
        CompletableFuture<?> over = new CompletableFuture<>();
        Future<?> timer = cache.node.chores().after(wait.nanos(), () -> over.complete(null));
        CompletableFuture<?> signal = wait.signal();
        var unused = (signal == null ? over : CompletableFuture.anyOf(over, signal)).thenRun(() -> {
            timer.cancel(false);
            resume(() -> true);
        });
        return false;
    }

    private void fail(Throwable failure) {
        try {
            end();
        } finally {
            result.completeExceptionally(failure);
        }
    }

    private void end() {
        cache.node.asyncReads.remove(this);
        if (!ended) {
            ended = true;
            read.end();
        }
    }
}
