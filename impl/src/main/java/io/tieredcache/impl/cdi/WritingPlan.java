package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Transaction;
import io.tieredcache.impl.engine.Transactions;
import jakarta.interceptor.InvocationContext;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A method with evictions, a put or both. Those of an asynchronous method come when its stage completes, on another
 * thread, and the caller's stage completes after them.
 */
record WritingPlan(List<Effect> effects, ResultShape shape, Background background, Transactions transactions)
        implements Plan {

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the interceptor chain hands the stage to the caller
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Object[] arguments = call.getParameters();
        List<Effect.Pending> pending = new ArrayList<>(effects.size());
        effects.forEach(effect -> pending.add(effect.prepare(arguments, shape.staged())));
        if (shape.staged()) {
            return invokeStaged(call, pending);
        }
        pending.forEach(effect -> effect.begin(true));
        Object value = null;
        try {
            Object result = call.proceed();
            value = shape.unwrap(result);
            return result;
        } finally {
            end(pending, value);
        }
    }

    private @Nullable CompletableFuture<@Nullable Object> invokeStaged(
            InvocationContext call, List<Effect.Pending> pending) throws Exception {
        Transaction transaction = transactions.join();
        pending.forEach(effect -> effect.begin(transaction == null));
        CompletionStage<?> stage = null;
        try {
            stage = (CompletionStage<?>) call.proceed();
        } finally {
            if (stage == null && transaction == null) {
                // No stage is left to carry the wait for Redis.
                pending.forEach(Effect.Pending::abandon);
            } else if (stage == null) {
                end(pending, null);
            }
        }
        if (stage == null) {
            return null;
        }
        CompletableFuture<@Nullable Object> done = new CompletableFuture<>();
        Executor executor = background.forThisCaller();
        var unused = stage.whenComplete((result, failure) -> {
            Object value = failure == null ? shape.unwrap(result) : null;
            Background.runOrHere(executor, () -> {
                try {
                    end(pending, value);
                    if (transaction != null) {
                        // The transaction knows only the keys from the start, and not a generated id.
                        transaction.afterCommit(() -> end(pending, value));
                    }
                } finally {
                    Stages.settle(done, result, failure);
                }
            });
        });
        return done;
    }

    private static void end(List<Effect.Pending> pending, @Nullable Object value) {
        pending.forEach(effect -> effect.end(value));
    }
}
