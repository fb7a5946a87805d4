package io.tieredcache.impl.types;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Finds the fields that make up an object's state, in the same order on every JVM, woven by JPA or not. */
public final class Classes {
    private Classes() {}

    public static boolean isJdk(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }

    public static boolean isAbstract(Class<?> type) {
        return Modifier.isAbstract(type.getModifiers());
    }

    /** Whether this is an entity or mapped superclass. */
    public static boolean isEntity(Class<?> type) {
        return hasJpaAnnotation(type, "Entity") || hasJpaAnnotation(type, "MappedSuperclass");
    }

    public static boolean isHibernateProxy(Class<?> type) {
        return type.getName().contains("$HibernateProxy");
    }

    /** Compares names, because the JPA API may be absent. */
    public static boolean hasJpaAnnotation(AnnotatedElement element, String simpleName) {
        for (Annotation annotation : element.getDeclaredAnnotations()) {
            if (annotation.annotationType().getName().equals("jakarta.persistence." + simpleName)) {
                return true;
            }
        }
        return false;
    }

    public static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    /** The value's class; for an enum constant with a body, its enum. */
    public static Class<?> classOf(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    public static String nameOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    /** Whether a field is the application's own instance state, and no JPA provider's. */
    public static boolean isState(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && !field.getName().startsWith("$$_hibernate_")
                && !field.getName().startsWith("_persistence_");
    }

    /** Opens and returns a record's components in order, or a class's fields by name, the inherited ones first. */
    public static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            fields.addAll(
                    0,
                    Arrays.stream(level.getDeclaredFields())
                            .filter(Classes::isState)
                            .sorted(Comparator.comparing(Field::getName))
                            .toList());
        }
        if (type.isRecord()) {
            List<String> order = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            fields.sort(Comparator.comparing(field -> order.indexOf(field.getName())));
        }
        fields.forEach(field -> open(type, field));
        return List.copyOf(fields);
    }

    private static void open(Class<?> type, Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (isJdk(owner)) {
            throw new UnsupportedTypeException(type.getName() + " inherits the closed fields of " + owner.getName()
                    + "; hold that class in a field instead of extending it");
        }
        if (field.isSynthetic()) {
            throw new UnsupportedTypeException(type.getName()
                    + " is an inner class that captures its surroundings; make it a static class or a record");
        }
        if (!field.trySetAccessible()) {
            throw new UnsupportedTypeException(type.getName() + " has closed fields; add 'opens "
                    + owner.getPackageName() + "' to " + owner.getModule());
        }
    }

    /** Reads an opened field; the handle's type is {@code (Object) fieldType}. */
    public static MethodHandle getter(Field field) {
        try {
            return MethodHandles.lookup()
                    .unreflectGetter(field)
                    .asType(MethodType.methodType(field.getType(), Object.class));
        } catch (IllegalAccessException e) {
            throw new UnsupportedTypeException("field " + nameOf(field) + " can't be read: " + e.getMessage());
        }
    }

    /** Lets what a method handle threw go on, unchanged unless it is a checked exception. */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
