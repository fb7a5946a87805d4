package io.tieredcache.servers.suite.data;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.Transactional;
import jakarta.transaction.UserTransaction;
import java.util.function.BooleanSupplier;

/** One of the ways to begin a transaction. */
public interface Boundary {

    /** Runs the work in a transaction, which commits if the work returns true and rolls back otherwise. */
    void run(BooleanSupplier work) throws Exception;

    @ApplicationScoped
    class Annotated implements Boundary {
        @Resource
        TransactionSynchronizationRegistry registry;

        @Override
        @Transactional
        public void run(BooleanSupplier work) {
            if (!work.getAsBoolean()) {
                registry.setRollbackOnly();
            }
        }
    }

    @ApplicationScoped
    class ByHand implements Boundary {
        @Resource
        UserTransaction transaction;

        @Override
        public void run(BooleanSupplier work) throws Exception {
            boolean commit = false;
            transaction.begin();
            try {
                commit = work.getAsBoolean();
            } finally {
                if (commit) {
                    transaction.commit();
                } else {
                    transaction.rollback();
                }
            }
        }
    }
}
