package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.impl.key.UnusableKeyException;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cached method with many keys. */
record BatchPlan(CachedMethod method) implements Plan {

    @Override
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Object[] arguments = call.getParameters().clone();
        Batch batch = open(method, method.target().pinned(), arguments);
        if (batch == null) {
            return call.proceed();
        }
        Invocation invocation = new Invocation(method, call, arguments, batch);
        List<Object> missing = batch.missingKeys();
        int[] refused =
                missing.isEmpty() ? new int[0] : batch.take(method.cache().read(missing, invocation));
        return batch.result(
                refused.length == 0 ? null : method.refused(call.getTarget(), invocation.argumentsFor(refused)));
    }

    /** Returns null if the call does not use the cache. */
    static @Nullable Batch open(CachedMethod method, Target target, @Nullable Object[] arguments) {
        CacheCondition condition = method.condition();
        if (!(arguments[method.batch()] instanceof Iterable<?> elements)
                || (condition != null && !condition.cachesCall(arguments))) {
            return null;
        }
        try {
            return new Batch(
                    target.cache(),
                    elements,
                    element -> target.scoped(
                            method.rule().key(target.cache().keys(), method.withBatch(arguments, element), null)));
        } catch (UnusableKeyException e) {
            target.cache().unusable(e);
            return null;
        }
    }
}
