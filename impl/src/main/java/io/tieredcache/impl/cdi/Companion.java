package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import io.tieredcache.ValueCodec;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;

/**
 * A bean that serves one cache: a {@link KeySource} or a {@link ValueCodec}.
 *
 * @param view its type as such
 */
record Companion(Bean<?> bean, Class<?> role, Type view) {

    static List<Companion> among(Bean<?> bean) {
        return bean.getTypes().stream()
                .filter(type -> Set.of(KeySource.class, ValueCodec.class).contains(GenericTypeReflector.erase(type)))
                .map(type -> new Companion(bean, GenericTypeReflector.erase(type), type))
                .toList();
    }

    /** Throws the mend if it names none. */
    String cache() {
        CacheName name = new Annotations(List.copyOf(bean.getQualifiers())).find(CacheName.class);
        if (name == null) {
            throw new IllegalArgumentException(
                    "a " + role.getSimpleName() + " needs @CacheName with the cache that it serves");
        }
        return name.value();
    }

    Type argument() {
        return Types.argument(view, role, 0);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"
    }) // its argument was checked against the cache's types
    <T> T reference(BeanManager beans) {
        return (T) beans.getReference(bean, view, beans.createCreationalContext(bean));
    }

    @Override
    public String toString() {
        return bean.getBeanClass().getName();
    }
}
