package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Source;
import jakarta.interceptor.InvocationContext;
import org.jspecify.annotations.Nullable;

/** One call of a cached method, for one key or a batch, as the source of what the tiers lack. */
class Invocation implements Source {
    final CachedMethod method;
    final InvocationContext call;
    final @Nullable Object[] arguments;
    final @Nullable Batch batch;
    private final Object origin;

    Invocation(CachedMethod method, InvocationContext call, @Nullable Object[] arguments, @Nullable Batch batch) {
        this.method = method;
        this.call = call;
        this.arguments = arguments;
        this.batch = batch;
        this.origin = call.getMethod();
    }

    @Override
    public Object[] load(int[] positions) throws Exception {
        return valuesOf(proceed(positions), positions);
    }

    @Override
    public final Object origin() {
        return origin;
    }

    @Override
    public final @Nullable Object[] keyParts(int position) {
        return method.rule().parts(argumentsOfKey(position), null);
    }

    @Override
    public final boolean cachesResult(int position, Object value) {
        CacheCondition condition = method.condition();
        return (batch == null || batch.mayStore(value))
                && (condition == null
                        || condition.cachesResult(
                                argumentsOfKey(position), method.shape().wrap(value)));
    }

    @Override
    public final @Nullable Object nothing() {
        return batch == null ? method.shape().nothing() : Absent.VALUE;
    }

    @Override
    public final boolean hasFallback() {
        return method.fallback() != null;
    }

    @Override
    public final @Nullable Repeat repeat(int[] positions) {
        Repeater repeater = method.reach() == CachedMethod.Reach.REFERENCE ? method.repeater() : null;
        Object[] copies = repeater == null ? null : repeater.copy(argumentsFor(positions));
        if (repeater == null || copies == null) {
            return null;
        }
        String scope = scope();
        return new Repeat() {
            @Override
            public void run() throws Exception {
                try {
                    Object result = method.standIn().inScope(method.cache().name(), scope, () -> repeater.call(copies));
                    if (method.shape().staged()) {
                        Stages.rethrowIfFailed(result);
                    }
                } catch (StandIn.WrongScopeException e) {
                    wentAstray();
                }
            }

            @Override
            public void wentAstray() {
                repeater.suspend();
            }
        };
    }

    @Nullable
    String scope() {
        return method.target().currentScope();
    }

    final @Nullable Object[] argumentsFor(int[] positions) {
        return batch == null ? arguments : method.withKeys(arguments, batch.elementsAt(positions));
    }

    final @Nullable Object proceed(int[] positions) throws Exception {
        if (batch == null) {
            return call.proceed();
        }
        Object[] whole = call.getParameters().clone();
        call.setParameters(argumentsFor(positions));
        try {
            return call.proceed();
        } finally {
            // An interceptor further out may retry with the same context.
            call.setParameters(whole);
        }
    }

    final Object[] valuesOf(@Nullable Object result, int[] positions) {
        return batch == null ? new Object[] {method.shape().unwrap(result)} : batch.pick(result, positions);
    }

    private @Nullable Object[] argumentsOfKey(int position) {
        return batch == null ? arguments : method.withBatch(arguments, batch.elementAt(position));
    }
}
