package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.CacheOverloadedException;
import io.tieredcache.impl.engine.Cache;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All about one cached method that its calls need.
 *
 * @param batch the position of a batch's keys; -1 for a single key
 * @param batchIsSet whether that parameter needs a {@code Set}
 * @param repeater null if it can't be called from the outside
 */
record CachedMethod(
        Target target,
        KeyRule rule,
        ResultShape shape,
        int batch,
        boolean batchIsSet,
        @Nullable CacheCondition condition,
        @Nullable Method fallback,
        @Nullable Repeater repeater,
        Reach reach,
        StandIn standIn) {

    /** How another thread gets to the instance that was called. */
    enum Reach {
        /** The contextual reference leads all callers to the same instance, or to an equal one. */
        REFERENCE,
        /** Only by the instance itself, and only on behalf of a caller that waits for the result. */
        INSTANCE,
        NONE
    }

    Cache cache() {
        return target.cache();
    }

    /** The arguments of a batch's call, with these in place of its keys. */
    @Nullable
    Object[] withBatch(@Nullable Object[] arguments, @Nullable Object keys) {
        @Nullable Object[] changed = arguments.clone();
        changed[batch] = keys;
        return changed;
    }

    @Nullable
    Object[] withKeys(@Nullable Object[] arguments, List<@Nullable Object> elements) {
        return withBatch(arguments, batchIsSet ? new LinkedHashSet<>(elements) : elements);
    }

    /** The answer to a call whose load was refused. */
    @Nullable
    Object refused(Object instance, @Nullable Object[] arguments) throws Exception {
        if (fallback == null) {
            throw new CacheOverloadedException(cache().name());
        }
        return Repeater.invoke(fallback, instance, arguments);
    }
}
