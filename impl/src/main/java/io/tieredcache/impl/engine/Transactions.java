package io.tieredcache.impl.engine;

import org.jspecify.annotations.Nullable;

/** Finds the calling thread's transaction. */
public interface Transactions {

    /** Returns null outside a transaction, and inside one that has not been joined. Cheap. */
    @Nullable
    Transaction joined();

    /** Returns null outside a transaction. The result is told how the transaction ends. */
    @Nullable
    Transaction join();
}
