package io.tieredcache.impl.local;

/**
 * One entry in the heap.
 *
 * @param immutable whether callers may share the value; otherwise each gets a copy
 * @param expiresAt on the {@link System#nanoTime()} clock
 * @param bytes the estimated heap of key and value
 * @param revision names the write in Redis that the value came from
 */
public record LocalEntry(Object value, boolean immutable, long expiresAt, int bytes, long revision) {}
