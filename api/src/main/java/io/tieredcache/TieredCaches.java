package io.tieredcache;

import jakarta.enterprise.util.TypeLiteral;
import java.util.List;
import java.util.Map;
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

    /**
     * Evicts all entries with this {@link CacheTag}, in every cache and on every node; on commit if there is a
     * transaction. Its cost does not grow with their number.
     *
     * @throws IllegalArgumentException if no cache declares the tag, or the value can't be one of its values
     */
    void evictTag(String tag, Object value);

    /** Does what {@link #evictTag(String, Object)} does, for a tag that is a name alone. */
    void evictTag(String tag);

    /**
     * Overrides an option on all nodes, until it is {@linkplain #reset reset}: on this one at once, and on the others
     * within seconds of reaching Redis. The switches, the lives and the load limits can be set.
     *
     * @param option such as {@code "local-enabled"} or {@code "ttl"}
     * @param value as in a property
     * @throws IllegalArgumentException if the option can't change at run time, or the value can't be used
     */
    void set(String name, String option, String value);

    /** Undoes {@link #set}, so that the configuration decides again. */
    void reset(String name, String option);

    /** Returns each option of the cache, with its value on this node and where that comes from. */
    Map<String, Setting> settings(String name);

    /** Returns at most that many of the keys with the most recent local hits on this node, hottest first. */
    List<KeyHits> hottestKeys(String name, int limit);

    /**
     * Tells which tiers hold a key of the caller's scope. It loads and fills nothing.
     *
     * @throws IllegalArgumentException if the parts don't fit the cache's key
     */
    KeyReport inspect(String name, @Nullable Object... keyParts);

    /**
     * Calls the cache's method, on this thread and in the caller's scope, for the keys that its {@link KeySource} names
     * for preloading. It prefers a {@link TieredBatch} method, keeps to the load limits and logs its progress.
     *
     * @return the number of keys
     * @throws IllegalArgumentException if the cache has no key source, or no method that takes just its key
     */
    long preload(String name);

    /**
     * Builds the cache's Bloom filter anew on this thread. The old one answers until then, and other nodes take the new
     * one within seconds.
     *
     * @return false if Redis could not take it, or a clear or another build overtook it
     * @throws IllegalArgumentException if the cache has no Bloom filter
     * @throws IllegalStateException inside a transaction, whose snapshot may lack rows
     */
    boolean rebuildFilter(String name);
}
