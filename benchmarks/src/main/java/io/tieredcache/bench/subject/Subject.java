package io.tieredcache.bench.subject;

import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/** One node of a cache under measurement. */
public interface Subject extends AutoCloseable {
    /** The name of the one cache that every subject has. */
    String CACHE = "bench";

    /** Returns the call that reads one key through the cache, in the set-up's {@link Usage}. */
    LongFunction<Object> reader();

    default Map<Long, ?> getAll(Set<Long> ids) {
        throw new UnsupportedOperationException(getClass().getSimpleName() + " has no batch");
    }

    default void evict(long id) {
        throw new UnsupportedOperationException(getClass().getSimpleName() + " has no eviction");
    }

    @Override
    void close();
}
