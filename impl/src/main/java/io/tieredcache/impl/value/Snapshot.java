package io.tieredcache.impl.value;

/**
 * A result as the cache keeps it.
 *
 * @param value a private deep copy, which callers get only through {@link ValueModel#copy} unless it is immutable
 * @param immutable whether nothing reachable from the value can change
 * @param heapBytes an estimate of the heap that the value keeps alive
 */
public record Snapshot(Object value, boolean immutable, long heapBytes) {}
