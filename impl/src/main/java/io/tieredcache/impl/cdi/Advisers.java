package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.CacheCondition;
import io.tieredcache.KeyScope;
import jakarta.enterprise.inject.AmbiguousResolutionException;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The application's {@link KeyScope} and {@link CacheCondition} beans, noted as they are discovered. A look-up from the
 * library's archive would miss those of an EAR's web modules, and on Payara 6 those of the WAR itself.
 */
final class Advisers {
    private final Set<Bean<?>> known = ConcurrentHashMap.newKeySet();

    void note(Bean<?> bean) {
        if (bean.getTypes().stream()
                .map(GenericTypeReflector::erase)
                .anyMatch(type -> type == KeyScope.class || CacheCondition.class.isAssignableFrom(type))) {
            known.add(bean);
        }
    }

    boolean has(Class<?> type) {
        return !candidates(type).isEmpty();
    }

    /** Returns null unless there is exactly one, once alternatives have replaced the others. */
    @Nullable
    Bean<?> resolve(Class<?> type, BeanManager beans) {
        try {
            return beans.resolve(candidates(type));
        } catch (AmbiguousResolutionException several) {
            return null;
        }
    }

    <T> @Nullable T reference(Class<T> type, BeanManager beans) {
        Bean<?> bean = resolve(type, beans);
        return bean == null ? null : type.cast(beans.getReference(bean, type, beans.createCreationalContext(bean)));
    }

    private Set<Bean<?>> candidates(Class<?> type) {
        return known.stream().filter(bean -> bean.getTypes().contains(type)).collect(Collectors.toSet());
    }
}
