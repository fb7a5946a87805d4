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
}
