package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.CacheName;
import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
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
        KeyFormat keys = target.cache().keys();
        // A lone null arrives as no array at all.
        Object[] parts = keyParts == null ? new Object[1] : keyParts;
        try {
            keys.keyOf(parts);
        } catch (UnusableKeyException e) {
            if (!e.tooLarge()) {
                throw new IllegalArgumentException(
                        "The key of cache \"%s\" is %s: %s"
                                .formatted(name, Types.describe(keys.parts()), e.getMessage()),
                        e);
            }
        }
        new Write(target, target.keyOfWrite(() -> keys.keyOf(parts))).end(null);
    }

    @Override
    public void clear(String name) {
        extension.deployment().target(name).cache().evict(null);
    }

    @Override
    public CacheStatistics statistics(String name) {
        return extension.deployment().target(name).cache().statistics();
    }
}
