package io.tieredcache.impl.engine;

import org.jspecify.annotations.Nullable;

/** What one call loads its values from. */
public interface Source {

    /** Returns the value or an {@link Absent} for the keys at these positions. Runs on the caller's thread. */
    Object[] load(int[] positions) throws Exception;

    /** The method. A checked exception is handed only to callers of the same one. */
    Object origin();

    default boolean cachesResult(Object value) {
        return true;
    }

    /** Returns null if this call can't be made again on another thread. */
    default @Nullable Repeat repeat() {
        return null;
    }

    /** The same call, made again from the outside, so that it reaches the cache anew. */
    interface Repeat {
        void run() throws Exception;

        /** Called if the call did not come back to the cache with the same key. */
        void wentAstray();
    }
}
