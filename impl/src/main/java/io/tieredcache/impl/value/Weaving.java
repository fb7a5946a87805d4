package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a JPA provider wove into a class. There a field's content says nothing of whether it was loaded: it may be null,
 * or whatever the constructor put in, while the truth is in a woven field.
 */
final class Weaving {
    private static final String HIBERNATE_INTERCEPTOR = "$$_hibernate_attributeInterceptor";
    private static final String ECLIPSELINK_FETCH_GROUP = "_persistence_fetchGroup";

    private final List<Field> fields;
    private final Map<String, Field> woven;

    private Weaving(List<Field> fields, Map<String, Field> woven) {
        this.fields = fields;
        this.woven = woven;
    }

    /** Null for a class that is not woven. */
    static @Nullable Weaving of(Class<?> type, List<Field> fields) {
        Map<String, Field> woven = new HashMap<>();
        for (Class<?> level = type; level != null && !Classes.isJdk(level); level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !Classes.isState(field) && field.trySetAccessible()) {
                    woven.putIfAbsent(field.getName(), field);
                }
            }
        }
        return woven.isEmpty() ? null : new Weaving(fields, woven);
    }

    static boolean isTransient(Field field) {
        return Modifier.isTransient(field.getModifiers()) || Classes.hasJpaAnnotation(field, "Transient");
    }

    /** A stand-in if the entity is an empty shell that enhanced Hibernate uses instead of a proxy, or else itself. */
    Object unwrap(Object entity) {
        Object interceptor = read(entity, HIBERNATE_INTERCEPTOR);
        if (interceptor != null
                && interceptor.getClass().getSimpleName().equals("EnhancementAsProxyLazinessInterceptor")
                && !Providers.is(interceptor, "isInitialized")) {
            return UnloadedEntity.standIn(entity.getClass(), Providers.call(interceptor, "getIdentifier"));
        }
        return entity;
    }

    /** Replaces the fields' contents by what the entity's getters would give, or by stand-ins. */
    void correct(Object entity, @Nullable Object[] parts) {
        Object interceptor = read(entity, HIBERNATE_INTERCEPTOR);
        boolean partlyFetched = read(entity, ECLIPSELINK_FETCH_GROUP) != null;
        for (int i = 0; i < parts.length; i++) {
            Field field = fields.get(i);
            Object part = parts[i];
            if (isTransient(field) || (part != null && Providers.isCollection(part))) {
                continue;
            }
            Object holder = read(entity, "_persistence_" + field.getName() + "_vh");
            if ((interceptor != null && !Providers.is(interceptor, "isAttributeLoaded", field.getName()))
                    || (partlyFetched && !Providers.is(entity, "_persistence_isAttributeFetched", field.getName()))
                    || (holder != null && !Providers.is(holder, "isInstantiated"))) {
                parts[i] = standInFor(field);
            } else if (holder != null && !Providers.is(holder, "isNewlyWeavedValueHolder")) {
                parts[i] = Providers.call(holder, "getValue");
            }
        }
    }

    private static Object standInFor(Field field) {
        Class<?> type = field.getType();
        if (Classes.isEntity(type)) {
            return UnloadedEntity.standIn(type, null);
        }
        if (UnloadedCollection.canStandIn(type)) {
            return UnloadedCollection.standIn(type);
        }
        throw new UnsupportedTypeException("the lazy attribute " + Classes.nameOf(field)
                + " was never loaded, and would look empty; read it in the cached method, or return a record");
    }

    private @Nullable Object read(Object entity, String name) {
        Field field = woven.get(name);
        try {
            return field == null ? null : field.get(entity);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("The field was opened before", e);
        }
    }
}
