package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.CacheOverloadedException;
import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Source;
import io.tieredcache.impl.key.UnusableKeyException;
import java.io.Serializable;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cache used without annotations. It holds only names, so that it can be passivated with its owner. */
final class DirectCache<K, V> implements TieredCache<K, V>, Serializable {
    private static final long serialVersionUID = 1L;

    private final TieredCacheExtension extension;
    private final String name;
    private transient @Nullable Target target;

    DirectCache(TieredCacheExtension extension, String name) {
        this.extension = extension;
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    @SuppressWarnings("unchecked") // the cache's value type was checked against V
    public @Nullable V get(K key, Function<? super K, ? extends @Nullable V> loader) {
        requireNonNull(loader, "loader");
        Target known = target();
        Cache cache = known.cache();
        Object scoped;
        try {
            scoped = known.scoped(cache.keys().keyOfOne(key));
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            return loader.apply(key);
        }
        Object value = cache.hit(scoped);
        if (value == null) {
            value = read(cache, List.of(scoped), new Loader<>(key, loader))[0];
            if (value == Absent.REFUSED) {
                throw new CacheOverloadedException(name);
            }
        }
        return Absent.is(value) ? null : (V) value;
    }

    @Override
    @SuppressWarnings("unchecked") // the cache's types were checked against K and V
    public Map<K, V> getAll(
            Collection<? extends K> keys,
            Function<? super Set<K>, ? extends Map<? extends K, ? extends @Nullable V>> loader) {
        requireNonNull(loader, "loader");
        Target known = target().pinned();
        Cache cache = known.cache();
        Batch batch;
        try {
            batch = new Batch(cache, keys, key -> known.scoped(cache.keys().keyOfOne(key)));
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            return inOrder(keys, loader.apply(new LinkedHashSet<>(keys)));
        }
        List<Object> missing = batch.missingKeys();
        if (!missing.isEmpty() && batch.take(read(cache, missing, new BatchLoader<>(batch, loader))).length > 0) {
            throw new CacheOverloadedException(name);
        }
        return (Map<K, V>) batch.result(null);
    }

    @Override
    public void put(K key, @Nullable V value) {
        update(key, same -> value);
    }

    @Override
    public @Nullable V update(K key, Function<? super K, ? extends @Nullable V> writer) {
        Write write = write(key);
        write.begin(() -> new Object[] {key}, false);
        Object value = null;
        try {
            V result = writer.apply(key);
            value = orAbsent(result);
            return result;
        } finally {
            write.end(value);
        }
    }

    @Override
    public void evict(K key) {
        write(key).end(null);
    }

    @Override
    public void clear() {
        target().cache().evict(null);
    }

    @Override
    public CacheStatistics statistics() {
        return target().cache().statistics();
    }

    private Map<K, V> inOrder(Collection<? extends K> keys, Map<? extends K, ? extends @Nullable V> loaded) {
        Map<K, V> ordered = new LinkedHashMap<>();
        for (K key : keys) {
            V value = loaded.get(key);
            if (value != null) {
                ordered.put(key, value);
            }
        }
        return ordered;
    }

    private Write write(K key) {
        Target known = target();
        return new Write(known, known.keyOfWrite(() -> known.cache().keys().keyOfOne(key)));
    }

    private Target target() {
        Target known = target;
        if (known == null) {
            known = extension.deployment().target(name);
            target = known;
        }
        return known;
    }

    private static Object[] read(Cache cache, List<Object> keys, Source source) {
        try {
            return cache.read(keys, source);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private static Object orAbsent(@Nullable Object value) {
        return value == null ? Absent.VALUE : value;
    }

    private record Loader<K>(K key, Function<? super K, ?> function) implements Source {
        @Override
        public Object[] load(int[] positions) {
            return new Object[] {orAbsent(function.apply(key))};
        }

        @Override
        public Object origin() {
            return function;
        }

        @Override
        public @Nullable Object[] keyParts(int position) {
            return new Object[] {key};
        }
    }

    private record BatchLoader<K>(Batch batch, Function<? super Set<K>, ?> function) implements Source {
        @Override
        @SuppressWarnings("unchecked") // the batch was made of Ks
        public Object[] load(int[] positions) {
            return batch.pick(function.apply((Set<K>) new LinkedHashSet<>(batch.elementsAt(positions))), positions);
        }

        @Override
        public Object origin() {
            return function;
        }

        @Override
        public @Nullable Object[] keyParts(int position) {
            return new @Nullable Object[] {batch.elementAt(position)};
        }

        @Override
        public boolean cachesResult(int position, Object value) {
            return batch.mayStore(value);
        }
    }
}
