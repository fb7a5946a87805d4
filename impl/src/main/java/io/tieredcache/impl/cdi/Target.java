package io.tieredcache.impl.cdi;

import io.tieredcache.KeyScope;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A cache as the application's calls see it: with the caller's scope in each key. */
record Target(Cache cache, @Nullable KeyScope scope) {

    /** Stands for the key of a write that nothing can be cached under. */
    static final Object NOTHING = new Object();

    @Nullable
    String currentScope() {
        return scope == null ? null : scope.current(cache.name());
    }

    /** The same with the present caller's scope, on any thread. */
    Target pinned() {
        String current = currentScope();
        return new Target(cache, current == null ? null : any -> current);
    }

    Object scoped(Object key) {
        String current = currentScope();
        return current == null ? key : KeyFormat.scoped(current, key);
    }

    /**
     * The key that a write has to evict. Gives null, for all keys, where the arguments make no key although equal ones
     * might, and {@link #NOTHING} where they are too large for one.
     */
    @Nullable
    Object keyOfWrite(Supplier<Object> unscoped) {
        try {
            Object key = scoped(unscoped.get());
            cache.keys().text(key);
            return key;
        } catch (UnusableKeyException e) {
            if (e.tooLarge()) {
                return NOTHING;
            }
            cache.warnOnce("is cleared by evictions whose key can't be used", String.valueOf(e.getMessage()));
            return null;
        }
    }
}
