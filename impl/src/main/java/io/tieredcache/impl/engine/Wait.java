package io.tieredcache.impl.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A pause of a {@link Read}: until the signal, if there is one, and for that long at most. */
record Wait(long nanos, @Nullable CompletableFuture<?> signal) {
    static final Wait NONE = new Wait(0, null);

    Wait atMost(long limit) {
        return limit < nanos ? new Wait(limit, signal) : this;
    }

    /** Leaves an interrupt in the thread's flag. */
    void block() {
        if (signal == null) {
            LockSupport.parkNanos(nanos);
            return;
        }
        try {
            signal.get(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException | ExecutionException over) {
            // Either way the caller looks again.
        }
    }
}
