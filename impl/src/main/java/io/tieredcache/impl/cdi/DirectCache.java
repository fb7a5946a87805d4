package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Source;
import io.tieredcache.impl.key.UnusableKeyException;
import java.io.Serializable;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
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
            value = read(cache, scoped, new Loader<>(key, loader));
        }
        return value instanceof Absent ? null : (V) value;
    }

    @Override
    public void put(K key, @Nullable V value) {
        update(key, same -> value);
    }

    @Override
    public @Nullable V update(K key, Function<? super K, ? extends @Nullable V> writer) {
        Write write = write(key);
        write.begin(true, false);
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

    private static Object read(Cache cache, Object key, Source source) {
        try {
            return cache.read(List.of(key), source)[0];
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
    }
}
