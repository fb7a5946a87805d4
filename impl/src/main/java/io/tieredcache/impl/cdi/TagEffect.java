package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Tags;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An eviction of tags. Their values are taken both before and after the call, which may change them. Where they can't be
 * read, the caches that carry such tags are cleared.
 *
 * @param key null where the name alone is the tag
 */
record TagEffect(
        Tags tags,
        TagKind kind,
        @Nullable KeyRule key,
        @Nullable TagPath values,
        boolean before) implements Effect {

    @Override
    public Pending prepare(@Nullable Object[] arguments, boolean asynchronous) {
        Set<String> ahead = needsResult() ? Set.of() : find(arguments, null, Set.of());
        return new Pending() {
            @Override
            public void begin(boolean mayPut) {
                if (before && ahead != null && asynchronous) {
                    tags.evictSoon(kind.name(), ahead);
                } else if (before && ahead != null) {
                    tags.evictNow(kind.name(), ahead);
                }
                tags.willEvict(kind.name(), requireNonNullElse(ahead, Set.of()));
            }

            @Override
            public void end(@Nullable Object result) {
                end(result, tags::evict, cache -> cache.evict(null));
            }

            @Override
            public void abandon() {
                end(null, tags::evictSoon, cache -> cache.evictSoon(null));
            }

            private void end(@Nullable Object result, BiConsumer<String, Set<String>> evict, Consumer<Cache> clear) {
                boolean known = ahead != null && (result != null || !needsResult());
                Set<String> evicted =
                        known ? find(arguments, result instanceof Absent ? null : result, requireNonNull(ahead)) : null;
                if (evicted != null) {
                    evict.accept(kind.name(), evicted);
                    return;
                }
                for (Cache cache : tags.carriersOf(kind.name())) {
                    cache.warnOnce("is cleared by evictions of tag " + kind.name(), "their values can't be read");
                    clear.accept(cache);
                }
            }
        };
    }

    private boolean needsResult() {
        return key != null && key.needsResult();
    }

    private @Nullable Set<String> find(@Nullable Object[] arguments, @Nullable Object result, Set<String> besides) {
        if (key == null || values == null) {
            return Set.of(kind.name());
        }
        try {
            Set<String> found = new HashSet<>(besides);
            values.forEach(key.parts(arguments, result)[0], value -> found.addAll(kind.toEvict(value)));
            return found;
        } catch (RuntimeException unreadable) {
            return null;
        }
    }
}
