package io.tieredcache;

import org.jspecify.annotations.Nullable;

/**
 * A bean that makes the caller, such as a tenant or a user, part of the key. An application has at most one. It is asked
 * on the caller's thread for each read, put and eviction of a key; clearing a cache covers all scopes.
 */
public interface KeyScope {

    /** Returns the caller's scope for this cache, or null where all callers share its entries. */
    @Nullable
    String current(String cache);

    /**
     * Runs the task on this background thread as a caller of that scope would: while it runs, {@link #current} gives the
     * scope, and the application's queries see that scope's data. Refreshes, asynchronous loads and the Bloom filter use
     * it. If it is not overridden, work that needs a scope stays on a caller's thread.
     */
    default void runIn(String scope, Runnable task) {
        task.run();
    }
}
