package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Transaction;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Ties the caches to JTA transactions.
 *
 * <p>JTA does not tell when a transaction began, and not every server fires {@code @Initialized(TransactionScoped.class)}
 * at that moment. An earlier moment does as well, though: the last at which this thread was seen outside the transaction,
 * entering a {@code @Transactional} method or beginning a request. Where the container begins one for a call of its own,
 * such as a timer's, the start of that call is close enough.
 */
@SuppressWarnings("ThreadLocalUsage") // one per node
final class JtaTransactions extends ContainerTransactions {
    /** Allows for the interceptors that {@code @Interceptors} names, which run ahead of ours and may query. */
    private static final long HEAD_START_NANOS = Duration.ofSeconds(1).toNanos();

    private final ContainerService<TransactionSynchronizationRegistry> service;
    private final ThreadLocal<@Nullable Entrance> entrances = new ThreadLocal<>();

    /** A JDK type, so that an asynchronous request, which ends on another thread, pins no class loader. */
    private final ThreadLocal<@Nullable Long> requestStarts = new ThreadLocal<>();

    private final Object beginningKey = new Object();
    private final Object transactionKey = new Object();

    private record Entrance(
            @Nullable Object transaction, long at, @Nullable Entrance outer) {}

    JtaTransactions(BeanManager beans) {
        service = new ContainerService<>(
                TransactionSynchronizationRegistry.class, "java:comp/TransactionSynchronizationRegistry", () -> {
                    Instance<TransactionSynchronizationRegistry> bean =
                            beans.createInstance().select(TransactionSynchronizationRegistry.class);
                    return bean.isResolvable() ? bean.get() : null;
                });
    }

    @Override
    void applicationStarted() {
        service.settle();
    }

    @Override
    public @Nullable Transaction joined() {
        TransactionSynchronizationRegistry registry = inTransaction();
        return registry == null ? null : (Transaction) resource(registry, transactionKey);
    }

    @Override
    public @Nullable Transaction join() {
        TransactionSynchronizationRegistry registry = inTransaction();
        if (registry == null) {
            return null;
        }
        if (resource(registry, transactionKey) instanceof Transaction joined) {
            return joined;
        }
        if (registry.getTransactionStatus() != Status.STATUS_ACTIVE) {
            return new Transaction(null, false);
        }
        try {
            Transaction transaction = new Transaction(beginning(registry), true);
            transaction.reportTo(journal);
            registry.registerInterposedSynchronization(new Reporter(transaction));
            registry.putResource(transactionKey, transaction);
            return transaction;
        } catch (IllegalStateException timedOutJustNow) {
            return new Transaction(null, false);
        }
    }

    /** Runs a call that may begin a transaction. */
    @Nullable
    Object enter(InvocationContext call) throws Exception {
        TransactionSynchronizationRegistry registry = inTransaction();
        Entrance outer = entrances.get();
        entrances.set(new Entrance(registry == null ? null : registry.getTransactionKey(), System.nanoTime(), outer));
        try {
            return call.proceed();
        } finally {
            entrances.set(outer);
        }
    }

    /** Runs a call whose transaction, if it has one, has only just begun. */
    @Nullable
    Object enterNew(InvocationContext call) throws Exception {
        transactionBegan(System.nanoTime() - HEAD_START_NANOS);
        return enter(call);
    }

    void requestBegan() {
        requestStarts.set(inTransaction() == null ? System.nanoTime() : null);
    }

    void requestEnded() {
        requestStarts.set(null);
    }

    void transactionBegan(long at) {
        TransactionSynchronizationRegistry registry = inTransaction();
        if (registry != null
                && registry.getTransactionStatus() == Status.STATUS_ACTIVE
                && resource(registry, beginningKey) == null) {
            registry.putResource(beginningKey, at);
        }
    }

    private @Nullable Long beginning(TransactionSynchronizationRegistry registry) {
        if (resource(registry, beginningKey) instanceof Long known) {
            return known;
        }
        Object current = registry.getTransactionKey();
        for (Entrance entrance = entrances.get(); entrance != null; entrance = entrance.outer()) {
            if (!current.equals(entrance.transaction())) {
                return entrance.at();
            }
        }
        return requestStarts.get();
    }

    private @Nullable TransactionSynchronizationRegistry inTransaction() {
        TransactionSynchronizationRegistry registry = service.get();
        return registry == null || registry.getTransactionStatus() == Status.STATUS_NO_TRANSACTION ? null : registry;
    }

    private static @Nullable Object resource(TransactionSynchronizationRegistry registry, Object key) {
        try {
            return registry.getResource(key);
        } catch (IllegalStateException completed) {
            return null;
        }
    }

    private record Reporter(Transaction transaction) implements Synchronization {
        @Override
        public void beforeCompletion() {
            transaction.committing();
        }

        @Override
        public void afterCompletion(int status) {
            transaction.ended(
                    switch (status) {
                        case Status.STATUS_COMMITTED -> Transaction.End.COMMITTED;
                        case Status.STATUS_ROLLEDBACK -> Transaction.End.ROLLED_BACK;
                        default -> Transaction.End.UNKNOWN;
                    });
        }
    }
}
