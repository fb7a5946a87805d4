package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.Scalar;
import io.tieredcache.impl.types.Scalars;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.io.Serializable;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only way from a name in stored bytes to a class. A name means a row of a fixed table of JDK classes, or else a
 * subtype of the declared application type, which is not initialised before that is known.
 */
final class ClassNames {
    private static final int MAX_DIMENSIONS = 8;
    private static final Map<String, Class<?>> SCALARS =
            byName(Scalars.ALL.stream().map(Scalar::type));
    private static final Map<String, Class<?>> ONLY_IN_ARRAYS = byName(Stream.of(
            Object.class,
            Number.class,
            Serializable.class,
            Comparable.class,
            CharSequence.class,
            boolean.class,
            byte.class,
            short.class,
            char.class,
            int.class,
            long.class,
            float.class,
            double.class));

    private final ClassLoader applicationLoader;

    ClassNames(ClassLoader applicationLoader) {
        this.applicationLoader = applicationLoader;
    }

    private static Map<String, Class<?>> byName(Stream<Class<?>> classes) {
        return classes.collect(Collectors.toUnmodifiableMap(Class::getName, type -> type));
    }

    static String tag(Class<?> subclass, Shape shape) {
        return subclass.getName() + '#' + shape.fingerprint();
    }

    Class<?> load(String tag, ResolvedType declared) {
        int shape = tag.indexOf('#');
        Class<?> type = find(shape < 0 ? tag : tag.substring(0, shape), declared, 0);
        if (type == null) {
            throw new DamagedValueException("it names a class that is no known subtype of " + declared);
        }
        return type;
    }

    /** Refuses a class that another node would not find by its name. */
    void checkLoadable(Class<?> type, ResolvedType declared) {
        if (find(type.getTypeName(), declared, 0) == type) {
            return;
        }
        throw new UnsupportedTypeException("a " + type.getTypeName() + " stands where " + declared + " is declared; "
                + (Classes.isJdk(declared.raw())
                        ? "declare its own type, or use one of the JDK's values or collections"
                        : "use a named class of the application"));
    }

    private @Nullable Class<?> find(String name, ResolvedType declared, int dimensions) {
        if (name.endsWith("[]") && dimensions < MAX_DIMENSIONS) {
            ResolvedType element = declared.raw().isArray() ? declared.argument(0) : declared;
            Class<?> component = find(name.substring(0, name.length() - 2), element, dimensions + 1);
            return component == null ? null : component.arrayType();
        }
        if (Classes.isJdk(declared.raw())) {
            if (dimensions == 0 || SCALARS.containsKey(name)) {
                return SCALARS.get(name);
            }
            return name.equals(declared.raw().getName()) ? declared.raw() : ONLY_IN_ARRAYS.get(name);
        }
        try {
            Class<?> type = Class.forName(UnloadedEntity.entityName(name), false, applicationLoader);
            boolean instantiable = type.isEnum() || !Classes.isAbstract(type);
            if (!declared.raw().isAssignableFrom(type) || Classes.isHibernateProxy(type)) {
                return null;
            }
            if (!type.getName().equals(name)) {
                return UnloadedEntity.standInNamed(name, type);
            }
            return instantiable || dimensions > 0 ? type : null;
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
