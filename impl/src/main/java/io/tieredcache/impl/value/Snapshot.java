package io.tieredcache.impl.value;

import org.jspecify.annotations.Nullable;

/**
 * A result as the cache keeps it.
 *
 * @param value a private deep copy, which callers get only through {@link ValueModel#copy} unless it is immutable
 * @param immutable whether nothing reachable from the value can change
 * @param heapBytes an estimate of the heap that the value keeps alive
 * @param origin what it was built from, which {@link ValueModel#encode} needs; null if it was decoded
 */
public record Snapshot(
        Object value,
        boolean immutable,
        long heapBytes,
        @Nullable Origin origin) {

    /** A value that has been taken apart. */
    public record Origin(Object root, boolean tree) {}

    public Snapshot(Object value, boolean immutable, long heapBytes) {
        this(value, immutable, heapBytes, null);
    }
}
