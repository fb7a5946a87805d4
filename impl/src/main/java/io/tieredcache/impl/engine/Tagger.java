package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.EntryTags;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives one cache's entries their tags. */
final class Tagger {
    private static final int MOST_TAGS = 10_000;

    final Tags tags;
    private final Cache cache;
    private final Tagging tagging;

    /** The tags of a value that is about to be read or written: those of its key, and the clock from before. */
    final class Pending {
        private final long clock = tags.clock();
        private final Set<Integer> cells = new HashSet<>();
        private boolean sound;

        /** Returns null, with a warning, if the value must not be cached because its tags are not all known. */
        @Nullable
        EntryTags with(Object value) {
            if (!sound || !(value instanceof Absent || collect(sink -> tagging.ofValue(value, sink)))) {
                return null;
            }
            return new EntryTags(
                    clock, cells.stream().mapToInt(Integer::intValue).toArray());
        }

        private boolean collect(Consumer<Consumer<String>> finder) {
            try {
                finder.accept(tag -> {
                    if (cells.add(Tags.cellOf(tag)) && cells.size() > MOST_TAGS) {
                        throw new IllegalStateException();
                    }
                });
                return true;
            } catch (RuntimeException e) {
                cache.unstorable(
                        "result whose tags can't be used",
                        cells.size() > MOST_TAGS
                                ? "it has more than " + MOST_TAGS
                                : "reading them threw " + e.getClass().getName());
                return false;
            }
        }
    }

    Tagger(Cache cache, Tags tags, Tagging tagging) {
        this.cache = cache;
        this.tags = tags;
        this.tagging = tagging;
    }

    boolean declares(String name) {
        return tagging.declares(name);
    }

    Pending begin(Supplier<@Nullable Object[]> keyParts) {
        Pending pending = new Pending();
        pending.sound = pending.collect(sink -> tagging.ofKey(keyParts.get(), sink));
        return pending;
    }
}
