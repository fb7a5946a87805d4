package io.tieredcache.it.writes;

import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Narayana;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/** A {@code @Transactional} call on a thread of its own, which a test drives step by step. */
final class OpenTransaction implements AutoCloseable {
    private final BlockingQueue<Runnable> steps = new LinkedBlockingQueue<>();
    private final Call<Void> call;
    private boolean ending;

    /** Returns once the transaction has begun. */
    OpenTransaction(Store store) {
        this(store, 0);
    }

    /** Takes 0 for the default timeout. */
    OpenTransaction(Store store, int timeoutSeconds) {
        call = Call.start(() -> {
            Narayana.manager().setTransactionTimeout(timeoutSeconds);
            return store.inTransaction(this::serve);
        });
        run(() -> null);
    }

    <T> T run(Callable<T> step) {
        FutureTask<T> task = new FutureTask<>(step);
        steps.add(task);
        return Call.start(task::get).result();
    }

    /** Lets the method return, and does not wait for what follows. */
    Call<Void> end() {
        steps.add(() -> ending = true);
        return call;
    }

    void commit() {
        end().result();
    }

    void rollBack() {
        steps.add(Narayana.registry()::setRollbackOnly);
        end().result();
    }

    /** A test that has failed leaves no lock behind. */
    @Override
    public void close() {
        if (!call.isDone()) {
            rollBack();
        }
    }

    private Void serve() {
        try {
            while (!ending) {
                steps.take().run();
            }
            return null;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
