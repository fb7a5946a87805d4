package io.tieredcache.impl.cdi;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.Destroyed;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionScoped;

/** Passes on the events that show how old a transaction can be. */
@Singleton
public class TransactionObserver {
    private final JtaTransactions transactions;

    @Inject
    public TransactionObserver(TieredCacheExtension extension) {
        transactions = (JtaTransactions) extension.transactions();
    }

    void requestBegan(@Observes @Priority(0) @Initialized(RequestScoped.class) Object request) {
        transactions.requestBegan();
    }

    void requestEnded(@Observes @Destroyed(RequestScoped.class) Object request) {
        transactions.requestEnded();
    }

    /** Narayana fires this on begin, with the transaction. Others fire it later, with something else, and are not heard. */
    void transactionBegan(@Observes @Priority(0) @Initialized(TransactionScoped.class) Transaction transaction) {
        transactions.transactionBegan(System.nanoTime());
    }
}
