package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Passes results and failures between stages, as the method gave them. */
final class Stages {
    private Stages() {}

    static <T extends @Nullable Object> void settle(
            CompletableFuture<T> future, T result, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(result);
        } else {
            future.completeExceptionally(
                    failure instanceof CompletionException ? requireNonNullElse(failure.getCause(), failure) : failure);
        }
    }

    /** Does not wait for a stage that is still open. */
    static void rethrowIfFailed(@Nullable Object stage) throws Exception {
        try {
            follow(stage).getNow(null);
        } catch (CompletionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** A future of its own for the stage, so that cancelling it harms nobody else. */
    static CompletableFuture<@Nullable Object> follow(@Nullable Object stage) {
        CompletableFuture<@Nullable Object> future = new CompletableFuture<>();
        relay((CompletionStage<?>) requireNonNull(stage, "The method returned null in place of a stage"), future);
        return future;
    }

    static void relay(CompletionStage<?> from, CompletableFuture<@Nullable Object> to) {
        var unused = from.whenComplete((result, failure) -> settle(to, result, failure));
    }
}
