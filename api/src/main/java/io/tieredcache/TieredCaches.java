package io.tieredcache;

import jakarta.enterprise.util.TypeLiteral;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The application's caches; inject it. Methods that take the name of an existing cache throw
 * {@link IllegalArgumentException} for an unknown one.
 */
public interface TieredCaches {

    /** Returns the names of all caches, sorted. */
    Set<String> names();

    /**
     * Returns the cache, creating it with the settings for that name if it does not exist.
     *
     * @throws IllegalArgumentException if the name, a type or a setting can't be used, or the cache has other types
     */
    <K, V> TieredCache<K, V> cache(String name, Class<K> keyType, Class<V> valueType);

    /** Does what {@link #cache(String, Class, Class)} does, for generic types. */
    <K, V> TieredCache<K, V> cache(String name, TypeLiteral<K> keyType, TypeLiteral<V> valueType);

    /**
     * Evicts a key of any number of parts on every node; on commit if there is a transaction.
     *
     * @param keyParts what the cached method's key parameters would receive
     * @throws IllegalArgumentException if they don't fit the cache's key
     */
    void evict(String name, @Nullable Object... keyParts);

    /** Evicts every key of the cache on every node; on commit if there is a transaction. */
    void clear(String name);

    /** Returns this node's figures for the cache. */
    CacheStatistics statistics(String name);
}
