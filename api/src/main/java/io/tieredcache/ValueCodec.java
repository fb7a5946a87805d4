package io.tieredcache;

/**
 * A bean, qualified with {@link CacheName}, that replaces JSON as that cache's format in Redis. It never sees null, must
 * be thread-safe, and must give back a value equal to the one that it was given. Change the cache's {@code version} when
 * the format changes.
 *
 * @param <V> the cache's value type
 */
public interface ValueCodec<V> {

    /** Returns the value's bytes. If it throws, the value is not stored. */
    byte[] encode(V value);

    /** Returns the value. Anyone who can write to Redis chooses these bytes. If it throws, the entry counts as damaged. */
    V decode(byte[] bytes);
}
