package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Absent;
import jakarta.interceptor.InvocationContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method with evictions, a put or both. */
record WritingPlan(List<Step> steps, ResultShape shape) implements Plan {

    /** One annotation. Without a key it clears the cache. */
    record Step(Target target, @Nullable KeyRule key, boolean puts, boolean before) {

        private Write prepare(@Nullable Object[] arguments) {
            if (key == null) {
                return new Write(target, null);
            }
            return new Write(
                    target, key.needsResult() ? Target.NOTHING : target.keyOfWrite(() -> keyOf(key, arguments, null)));
        }

        private void end(Write write, @Nullable Object[] arguments, @Nullable Object result) {
            if (key == null || (key.needsResult() && result instanceof Absent)) {
                write.end(result);
            } else if (key.needsResult() && result == null) {
                target.cache().warnOnce("is cleared by a write that throws", "its key comes from the result");
                target.cache().evict(null);
            } else {
                write.end(result, () -> keyOf(key, arguments, result));
            }
        }

        private Object keyOf(KeyRule rule, @Nullable Object[] arguments, @Nullable Object result) {
            return rule.key(target.cache().keys(), arguments, result);
        }
    }

    @Override
    public @Nullable Object invoke(InvocationContext call) throws Exception {
        Object[] arguments = call.getParameters();
        List<Write> writes = new ArrayList<>(steps.size());
        steps.forEach(step -> writes.add(step.prepare(arguments)));
        for (int i = 0; i < steps.size(); i++) {
            writes.get(i).begin(steps.get(i).puts(), steps.get(i).before());
        }
        Object value = null;
        try {
            Object result = call.proceed();
            value = shape.unwrap(result);
            return result;
        } finally {
            for (int i = 0; i < steps.size(); i++) {
                steps.get(i).end(writes.get(i), arguments, value);
            }
        }
    }
}
