package io.tieredcache.impl.engine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** What one call loads its values from. Positions are those of its keys. */
public interface Source {

    /** Returns the value or an {@link Absent} for the keys at these positions. Runs on the caller's thread. */
    Object[] load(int[] positions) throws Exception;

    /** The method. A checked exception is handed only to callers of the same one. */
    Object origin();

    /** The parts of a key, as the application gave them. */
    @Nullable
    Object[] keyParts(int position);

    default boolean cachesResult(int position, Object value) {
        return true;
    }

    /** The answer for a key that does not exist; null if only the method can give one. */
    default @Nullable Object nothing() {
        return Absent.VALUE;
    }

    /** Whether a caller that has waited for {@code lock-wait} would rather be refused. */
    default boolean hasFallback() {
        return false;
    }

    /** Returns null if this call can't be made again, for those keys, on another thread. */
    default @Nullable Repeat repeat(int[] positions) {
        return null;
    }

    /** The same call, made again from the outside, so that it reaches the cache anew. */
    interface Repeat {
        void run() throws Exception;

        /** Called if the call did not come back to the cache with the same keys. */
        void wentAstray();
    }

    /** A source whose values come later. */
    interface Async extends Source {
        CompletableFuture<Object[]> start(int[] positions) throws Exception;

        @Override
        default Object[] load(int[] positions) throws Exception {
            try {
                return start(positions).get();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            }
        }
    }
}
