package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Source;
import io.tieredcache.impl.key.UnusableKeyException;
import jakarta.interceptor.InvocationContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A cached method.
 *
 * @param repeater null where a refresh has to run on a caller's thread
 */
record ReadingPlan(
        Target target,
        KeyRule rule,
        ResultShape shape,
        @Nullable CacheCondition condition,
        @Nullable Repeater repeater) implements Plan {

    @Override
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Object[] arguments = call.getParameters();
        if (condition != null && !condition.cachesCall(arguments)) {
            return call.proceed();
        }
        Cache cache = target.cache();
        Object key;
        try {
            key = target.scoped(rule.key(cache.keys(), arguments, null));
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            return call.proceed();
        }
        Object value = cache.hit(key);
        if (value == null) {
            value = cache.read(List.of(key), new Invocation(call, arguments))[0];
        }
        // Another method of this cache may have stored a null, which this one can't return.
        return value instanceof Absent && shape.primitive() ? call.proceed() : shape.wrap(value);
    }

    private final class Invocation implements Source {
        private final InvocationContext call;
        private final @Nullable Object[] arguments;

        Invocation(InvocationContext call, @Nullable Object[] arguments) {
            this.call = call;
            this.arguments = arguments;
        }

        @Override
        public Object[] load(int[] positions) throws Exception {
            return new Object[] {shape.unwrap(call.proceed())};
        }

        @Override
        public Object origin() {
            return call.getMethod();
        }

        @Override
        public boolean cachesResult(Object value) {
            return condition == null || condition.cachesResult(arguments, shape.wrap(value));
        }

        @Override
        public @Nullable Repeat repeat() {
            return repeater == null ? null : repeater.repeat(arguments);
        }
    }
}
