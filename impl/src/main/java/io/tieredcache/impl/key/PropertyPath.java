package io.tieredcache.impl.key;

import io.leangen.geantyref.CaptureType;
import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.types.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A chain of properties below an argument or a result, such as {@code customer.id}. Immutable and thread-safe. */
public final class PropertyPath {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");

    private record Step(String name, MethodHandle reader, boolean readsField) {}

    private final List<Step> steps;
    private final Type type;

    private PropertyPath(List<Step> steps, Type type) {
        this.steps = steps;
        this.type = type;
    }

    /**
     * Looks each property up in the type of the one before.
     *
     * @throws IllegalArgumentException if one is missing or can't be read
     */
    public static PropertyPath resolve(Type root, List<String> properties) {
        List<Step> steps = new ArrayList<>();
        Type type = root;
        for (String name : properties) {
            Map<String, AccessibleObject> known = propertiesOf(GenericTypeReflector.erase(type));
            AccessibleObject member = known.get(name);
            if (member == null) {
                throw new IllegalArgumentException(
                        type.getTypeName() + " has no property '" + name + "'; it has " + known.keySet());
            }
            steps.add(new Step(name, readerOf(member), member instanceof Field));
            type = member instanceof Method method
                    ? GenericTypeReflector.getExactReturnType(method, type)
                    : GenericTypeReflector.getExactFieldType((Field) member, type);
            if (type instanceof CaptureType capture) {
                type = Arrays.stream(capture.getUpperBounds())
                        .reduce((one, other) -> GenericTypeReflector.isSuperType(one, other) ? other : one)
                        .orElse(Object.class);
            }
        }
        return new PropertyPath(List.copyOf(steps), type);
    }

    /** Methods win over fields, since a JPA proxy's own fields are empty. */
    private static Map<String, AccessibleObject> propertiesOf(Class<?> type) {
        Map<String, AccessibleObject> fields = new TreeMap<>();
        List<Method> methods = new ArrayList<>(Arrays.asList(type.getMethods()));
        for (Class<?> level = type; level != null && !Classes.isJdk(level); level = level.getSuperclass()) {
            methods.addAll(Arrays.asList(level.getDeclaredMethods()));
            Arrays.stream(level.getDeclaredFields())
                    .filter(field -> Classes.isState(field) && !field.isSynthetic())
                    .forEach(field -> fields.putIfAbsent(field.getName(), field));
        }
        methods.removeIf(method -> !isReader(method));
        Map<String, AccessibleObject> properties = new TreeMap<>();
        for (Method method : methods) {
            if (fields.containsKey(method.getName()) || (type.isInterface() && getterName(method) == null)) {
                properties.putIfAbsent(method.getName(), method);
            }
        }
        for (Method method : methods) {
            String name = getterName(method);
            if (name != null) {
                properties.putIfAbsent(name, method);
            }
        }
        fields.forEach(properties::putIfAbsent);
        return properties;
    }

    private static boolean isReader(Method method) {
        return method.getParameterCount() == 0
                && method.getReturnType() != void.class
                && method.getDeclaringClass() != Object.class
                && !method.isBridge()
                && !Modifier.isStatic(method.getModifiers());
    }

    /** The JavaBeans name: {@code id} for {@code getId}, but {@code URL} for {@code getURL}. */
    private static @Nullable String getterName(Method method) {
        Matcher getter = GETTER.matcher(method.getName());
        if (!getter.matches()) {
            return null;
        }
        char first = getter.group(1).charAt(0);
        String rest = getter.group(2);
        return (!rest.isEmpty() && Character.isUpperCase(rest.charAt(0)) ? first : Character.toLowerCase(first)) + rest;
    }

    private static MethodHandle readerOf(AccessibleObject member) {
        try {
            boolean unused = member.trySetAccessible();
            MethodHandle reader = member instanceof Method method
                    ? MethodHandles.lookup().unreflect(method)
                    : Classes.getter((Field) member);
            return reader.asType(MethodType.genericMethodType(1));
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException(member + " can't be called; open its package", e);
        }
    }

    /** The last property's type. */
    public Type type() {
        return type;
    }

    /** The last property's value, or null if anything on the way is null. A getter's exception passes through. */
    public @Nullable Object read(@Nullable Object root) {
        Object value = root;
        for (int i = 0; i < steps.size() && value != null; i++) {
            Step step = steps.get(i);
            if (step.readsField && Classes.isHibernateProxy(value.getClass())) {
                throw UnusableKeyException.because(
                        "the field '" + step.name + "' of a Hibernate proxy is always empty; add a getter for it");
            }
            try {
                value = (Object) step.reader.invokeExact(value);
            } catch (Throwable e) {
                throw Classes.unchecked(e);
            }
        }
        return value;
    }
}
