package io.tieredcache;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One cache, used without annotations. It shares its entries and its promises with the methods that name it; a method
 * that returns {@code Optional<V>} has the value type {@code V}. Inject it with {@link CacheName}, or get it from
 * {@link TieredCaches}. It is thread-safe, and Redis trouble never makes it throw.
 *
 * @param <K> the key's type
 * @param <V> the value's type
 */
public interface TieredCache<K, V> {

    /** Returns the cache's name. */
    String name();

    /**
     * Returns the cached value, or else what the loader returns, which may be null. One caller in the deployment runs its
     * loader, on its own thread, while the others wait. The loader's exception is passed on and never cached.
     *
     * @throws CacheOverloadedException if a load is needed and {@code max-queued-loads} is reached
     */
    @Nullable
    V get(K key, Function<? super K, ? extends @Nullable V> loader);

    /**
     * Returns the values of the keys, in their order and without the absent ones, as {@link TieredBatch} does. The loader
     * is given the keys that no tier holds and no other caller is loading, so it may run more than once.
     */
    Map<K, V> getAll(
            Collection<? extends K> keys,
            Function<? super Set<K>, ? extends Map<? extends K, ? extends @Nullable V>> loader);

    /**
     * Makes the value the entry on every node; on commit if there is a transaction. Call it while you still hold the
     * row's lock, since the cache can't tell that a value was already outdated when it was handed over. Otherwise use
     * {@link #update}.
     */
    void put(K key, @Nullable V value);

    /**
     * Runs a write and makes its result the entry, as {@link TieredPut} does. If another write of the key overlaps it, or
     * it throws, the key is evicted instead.
     *
     * @return the writer's result
     */
    @Nullable
    V update(K key, Function<? super K, ? extends @Nullable V> writer);

    /** Evicts the key on every node; on commit if there is a transaction. */
    void evict(K key);

    /** Evicts every key on every node, at a cost in Redis that does not grow with their number. */
    void clear();

    /** Returns this node's figures. */
    CacheStatistics statistics();
}
