package io.tieredcache.impl.observe;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Hands {@linkplain Figure figures} to a metrics system. */
interface Publisher {

    /** The statistics are read once for all of their figures. */
    <S> void add(List<Figure<S>> figures, Map<String, String> tags, Supplier<S> statistics);

    /** Removes all that was published. */
    void close();
}
