package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sees through the proxies and collections of Hibernate and EclipseLink without making them load anything. It calls
 * them by name, since the server's JPA provider is on no class path of ours.
 */
final class Providers {
    private static final String HIBERNATE_COLLECTION = "org.hibernate.collection.";
    private static final String ECLIPSELINK = "org.eclipse.persistence.";
    private static final String ECLIPSELINK_LAZY = ECLIPSELINK + "indirection.Indirect";

    private Providers() {}

    static boolean isCollection(Object value) {
        String name = value.getClass().getName();
        return (name.startsWith(HIBERNATE_COLLECTION) || name.startsWith(ECLIPSELINK))
                && (value instanceof Collection || value instanceof Map);
    }

    static boolean isUnloaded(Object value) {
        return value instanceof UnloadedCollection.Marker || UnloadedEntity.isStandIn(value.getClass());
    }

    /** The entity behind a proxy, a stand-in for what was never loaded, or else the value itself. */
    static Object unwrap(Object value) {
        Class<?> type = value.getClass();
        if (Classes.isJdk(type)) {
            return value;
        }
        if (Classes.isHibernateProxy(type)) {
            Object lazy = get(value, "getHibernateLazyInitializer");
            return is(lazy, "isUninitialized")
                    ? UnloadedEntity.standIn(
                            (Class<?>) get(lazy, "getPersistentClass"), call(lazy, "getInternalIdentifier"))
                    : get(lazy, "getImplementation");
        }
        if (isCollection(value)) {
            boolean loaded = type.getName().startsWith(HIBERNATE_COLLECTION)
                    ? is(value, "wasInitialized")
                    : !type.getName().startsWith(ECLIPSELINK_LAZY) || is(value, "isInstantiated");
            return loaded ? value : UnloadedCollection.standIn(type);
        }
        return value;
    }

    static boolean is(Object target, String method, String... arguments) {
        return (Boolean) Objects.requireNonNull(call(target, method, arguments));
    }

    private static Object get(Object target, String method) {
        return Objects.requireNonNull(call(target, method));
    }

    static @Nullable Object call(Object target, String name, String... arguments) {
        Class<?>[] types = new Class<?>[arguments.length];
        Arrays.fill(types, String.class);
        try {
            Method method = target.getClass().getMethod(name, types);
            boolean unused = method.trySetAccessible();
            return method.invoke(target, (Object[]) arguments);
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedTypeException(
                    "the JPA provider's " + target.getClass().getName() + " does not answer " + name + "()");
        }
    }
}
