package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.CacheName;
import io.tieredcache.CacheStatistics;
import io.tieredcache.KeyHits;
import io.tieredcache.KeyReport;
import io.tieredcache.Setting;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Filter;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.types.Classes;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The injectable {@link TieredCaches}, which also produces each {@link TieredCache}. */
@Dependent
public class CacheBeans implements TieredCaches, Serializable {
    private static final long serialVersionUID = 1L;

    private final TieredCacheExtension extension;

    @Inject
    public CacheBeans(TieredCacheExtension extension) {
        this.extension = extension;
    }

    void start(@Observes @Priority(0) @Initialized(ApplicationScoped.class) Object application) {
        extension.deployment().applicationStarted();
    }

    /** Also answers to the default qualifier, so that a missing name gets our message and not the container's. */
    @Produces
    @Default
    @CacheName("")
    <K, V> TieredCache<K, V> produce(InjectionPoint point) {
        CacheName name = new Annotations(List.copyOf(point.getQualifiers())).find(CacheName.class);
        if (name == null || !(point.getType() instanceof ParameterizedType generic)) {
            throw new IllegalArgumentException("A TieredCache needs @CacheName and its key and value types: " + point);
        }
        return cache(name.value().strip(), generic.getActualTypeArguments()[0], generic.getActualTypeArguments()[1]);
    }

    @Override
    public Set<String> names() {
        return extension.deployment().names();
    }

    @Override
    public <K, V> TieredCache<K, V> cache(String name, Class<K> keyType, Class<V> valueType) {
        return cache(name, (Type) keyType, (Type) valueType);
    }

    @Override
    public <K, V> TieredCache<K, V> cache(String name, TypeLiteral<K> keyType, TypeLiteral<V> valueType) {
        return cache(name, keyType.getType(), valueType.getType());
    }

    private <K, V> TieredCache<K, V> cache(String name, Type keyType, Type valueType) {
        extension.deployment().declare(requireNonNull(name, "name"), keyType, GenericTypeReflector.box(valueType));
        return new DirectCache<>(extension, name);
    }

    @Override
    public void evict(String name, @Nullable Object... keyParts) {
        Target target = extension.deployment().target(name);
        new Write(target, target.keyOfWrite(() -> keyOf(target, keyParts))).end(null);
    }

    /** Throws {@link UnusableKeyException} only for parts that are too large. */
    private static Object keyOf(Target target, @Nullable Object @Nullable [] keyParts) {
        KeyFormat keys = target.cache().keys();
        try {
            // A lone null arrives as no array at all.
            return keys.keyOf(keyParts == null ? new Object[1] : keyParts);
        } catch (UnusableKeyException e) {
            throw e.tooLarge()
                    ? e
                    : new IllegalArgumentException(
                            "The key of cache \"%s\" is %s: %s"
                                    .formatted(target.cache().name(), Types.describe(keys.parts()), e.getMessage()),
                            e);
        }
    }

    @Override
    public void clear(String name) {
        cacheNamed(name).evict(null);
    }

    @Override
    public CacheStatistics statistics(String name) {
        return cacheNamed(name).statistics();
    }

    @Override
    public void evictTag(String tag, Object value) {
        TagKind kind = extension.deployment().tagKind(tag);
        Class<?> given = Classes.classOf(requireNonNull(value, "value"));
        if (!GenericTypeReflector.erase(kind.type()).isInstance(value)) {
            kind.requireFit(given);
        }
        extension.deployment().node().tags().evict(kind.name(), kind.toEvict(value));
    }

    @Override
    public void evictTag(String tag) {
        TagKind kind = extension.deployment().tagKind(tag);
        kind.requireFit(Void.class);
        extension.deployment().node().tags().evict(kind.name(), List.of(kind.name()));
    }

    @Override
    public void set(String name, String option, String value) {
        if (value.isBlank()) {
            throw new IllegalArgumentException("The value of " + option + " is empty; to undo a switch, use reset");
        }
        extension.deployment().node().switches().set(cacheNamed(name), option, value);
    }

    @Override
    public void reset(String name, String option) {
        extension.deployment().node().switches().set(cacheNamed(name), option, "");
    }

    @Override
    public Map<String, Setting> settings(String name) {
        return cacheNamed(name).settingsInForce();
    }

    @Override
    public List<KeyHits> hottestKeys(String name, int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("The limit is negative: " + limit);
        }
        return cacheNamed(name).hottestKeys(limit);
    }

    @Override
    public KeyReport inspect(String name, @Nullable Object... keyParts) {
        Target target = extension.deployment().target(name);
        try {
            return target.cache().inspect(target.scoped(keyOf(target, keyParts)));
        } catch (UnusableKeyException e) {
            throw new IllegalArgumentException("Nothing is cached under such a key: " + e.getMessage(), e);
        }
    }

    @Override
    public long preload(String name) {
        return extension.deployment().preload(name);
    }

    @Override
    public boolean rebuildFilter(String name) {
        Filter filter = cacheNamed(name).filter();
        if (filter == null) {
            throw new IllegalArgumentException(
                    "Cache " + name + " has no Bloom filter; bloom-expected-keys turns it on");
        }
        return filter.rebuild();
    }

    private Cache cacheNamed(String name) {
        return extension.deployment().target(name).cache();
    }
}
