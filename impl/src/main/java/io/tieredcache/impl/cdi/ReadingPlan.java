package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.key.UnusableKeyException;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cached method with one key. */
final class ReadingPlan implements Plan {
    private final CachedMethod method;
    private final Target target;
    private final Cache cache;
    private final KeyRule rule;
    private final ResultShape shape;
    private final @Nullable CacheCondition condition;

    ReadingPlan(CachedMethod method) {
        this.method = method;
        this.target = method.target();
        this.cache = method.cache();
        this.rule = method.rule();
        this.shape = method.shape();
        this.condition = method.condition();
    }

    @Override
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Object[] arguments = call.getParameters();
        if (condition != null && !condition.cachesCall(arguments)) {
            return call.proceed();
        }
        Object key;
        try {
            key = target.scoped(rule.key(cache.keys(), arguments, null));
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            return call.proceed();
        }
        Object value = cache.hit(key);
        return value == null ? read(call, arguments, key) : result(call, value);
    }

    private @Nullable Object read(InvocationContext call, Object[] arguments, Object key) throws Exception {
        Object value = cache.read(List.of(key), new Invocation(method, call, arguments, null))[0];
        return value == Absent.REFUSED ? method.refused(call.getTarget(), arguments) : result(call, value);
    }

    private @Nullable Object result(InvocationContext call, Object value) throws Exception {
        // Another method of this cache may have stored a null, which this one can't return.
        return Absent.is(value) && shape.primitive() ? call.proceed() : shape.wrap(value);
    }
}
