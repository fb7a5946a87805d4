package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Absent;
import org.jspecify.annotations.Nullable;

/** An eviction or a put. Without a key it clears the cache. */
record KeyEffect(Target target, @Nullable KeyRule key, boolean puts, boolean before) implements Effect {

    @Override
    public Pending prepare(@Nullable Object[] arguments, boolean asynchronous) {
        Target scoped = asynchronous ? target.pinned() : target;
        Write write = key == null
                ? new Write(scoped, null)
                : new Write(
                        scoped, key.needsResult() ? Target.NOTHING : scoped.keyOfWrite(() -> keyOf(arguments, null)));
        return new Pending() {
            @Override
            public void begin(boolean mayPut) {
                if (before) {
                    write.evictAhead(asynchronous);
                }
                write.begin(puts && mayPut ? () -> requireNonNull(key).parts(arguments, null) : null, asynchronous);
            }

            @Override
            public void end(@Nullable Object result) {
                if (key == null || (key.needsResult() && result instanceof Absent)) {
                    write.end(result);
                } else if (key.needsResult() && result == null) {
                    target.cache().warnOnce("is cleared by a write that throws", "its key comes from the result");
                    write.evict(null);
                } else {
                    write.end(result, () -> keyOf(arguments, result));
                }
            }

            @Override
            public void abandon() {
                write.stopWaiting();
                end(null);
            }
        };
    }

    private Object keyOf(@Nullable Object[] arguments, @Nullable Object result) {
        return requireNonNull(key).key(target.cache().keys(), arguments, result);
    }
}
