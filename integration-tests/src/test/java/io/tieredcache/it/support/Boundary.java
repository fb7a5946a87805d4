package io.tieredcache.it.support;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.function.Supplier;

/** Where a test's transactions begin and end, on a node with {@link Narayana}. */
@ApplicationScoped
public class Boundary {
    /** Runs the work in a transaction of its own. */
    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public <T> T run(Supplier<T> work) {
        return work.get();
    }
}
