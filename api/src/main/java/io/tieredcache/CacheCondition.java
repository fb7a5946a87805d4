package io.tieredcache;

import org.jspecify.annotations.Nullable;

/** A bean, named by {@link TieredCached#condition()}, that picks the calls and results to leave uncached. */
public interface CacheCondition {

    /**
     * Whether this call uses the cache. If not, the method runs, and nothing is read or stored.
     *
     * @param arguments all arguments of the method; not to be changed
     */
    default boolean cachesCall(@Nullable Object[] arguments) {
        return true;
    }

    /**
     * Whether this result may be stored and given to other callers.
     *
     * @param arguments all arguments of the method; not to be changed
     * @param result what the method returned
     */
    default boolean cachesResult(@Nullable Object[] arguments, @Nullable Object result) {
        return true;
    }
}
