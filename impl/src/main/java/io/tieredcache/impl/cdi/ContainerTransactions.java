package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Journal;
import io.tieredcache.impl.engine.Transaction;
import io.tieredcache.impl.engine.Transactions;
import org.jspecify.annotations.Nullable;

/** The container's transactions. This base has none, for where the JTA API is absent. */
public class ContainerTransactions implements Transactions {
    volatile @Nullable Journal journal;

    /** Has the evictions of all later transactions reported. */
    public void reportTo(Journal next) {
        journal = next;
    }

    @Override
    public @Nullable Transaction joined() {
        return null;
    }

    @Override
    public @Nullable Transaction join() {
        return null;
    }

    void applicationStarted() {}
}
