package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Put;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One eviction or put around one call. The key is taken both before and after the call, which may change the argument
 * that it comes from; if the two differ, both are evicted. A null key stands for the whole cache.
 */
@SuppressWarnings("ReferenceEquality") // Target.NOTHING is a marker
final class Write {
    private final Target target;
    private final Cache cache;
    private final @Nullable Object keyBefore;
    private @Nullable Put put;
    private boolean waits = true;

    /** Takes {@link Target#NOTHING} for a key that is not known yet. */
    Write(Target target, @Nullable Object keyBefore) {
        this.target = target;
        this.cache = target.cache();
        this.keyBefore = keyBefore;
    }

    void evictAhead(boolean asynchronous) {
        if (keyBefore != Target.NOTHING && asynchronous) {
            cache.evictSoon(keyBefore);
        } else if (keyBefore != Target.NOTHING) {
            cache.evictAtOnce(keyBefore);
        }
    }

    /** Takes the key's parts for a put, and null for an eviction. */
    void begin(@Nullable Supplier<@Nullable Object[]> partsOfPut, boolean asynchronous) {
        if (keyBefore == Target.NOTHING) {
            cache.willWrite();
        } else if (partsOfPut != null && keyBefore != null) {
            put = cache.beginPut(keyBefore, partsOfPut, asynchronous);
        } else {
            cache.willEvict(keyBefore);
        }
    }

    /** From now on its evictions hold on this node at once, and reach Redis in the background. */
    void stopWaiting() {
        waits = false;
    }

    void evict(@Nullable Object key) {
        if (waits) {
            cache.evict(key);
        } else {
            cache.evictSoon(key);
        }
    }

    /** Ends a write whose key can't have changed; the result is null if there is none. */
    void end(@Nullable Object result) {
        if (put != null && result != null) {
            put.complete(result);
        } else if (keyBefore != Target.NOTHING) {
            evict(keyBefore);
        }
    }

    /** Never throws for want of a key: the write has happened, so the cache is cleared instead. */
    void end(@Nullable Object result, Supplier<Object> unscopedKey) {
        Object keyAfter;
        try {
            keyAfter = target.keyOfWrite(unscopedKey);
        } catch (RuntimeException e) {
            cache.warnOnce(
                    "is cleared by writes whose key can't be read afterwards",
                    e.getClass().getName());
            keyAfter = null;
        }
        boolean unchanged = Objects.equals(keyBefore, keyAfter);
        end(unchanged ? result : null);
        if (!unchanged && keyAfter != Target.NOTHING) {
            evict(keyAfter);
        }
    }
}
