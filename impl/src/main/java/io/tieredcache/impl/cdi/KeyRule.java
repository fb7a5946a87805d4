package io.tieredcache.impl.cdi;

import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.PropertyPath;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where in a call the parts of its key come from. */
final class KeyRule {
    static final int RESULT = -1;

    private final Part[] parts;
    private final boolean allArguments;

    /**
     * A place in a key or a value.
     *
     * @param part the index of a key's part, or {@link #RESULT}
     * @param properties the way on from there
     */
    record Place(int part, Type type, List<String> properties) {}

    private record Part(
            int position, List<String> properties, @Nullable PropertyPath path, Type type) {
        @Nullable
        Object read(@Nullable Object[] arguments, @Nullable Object result) {
            Object root = position == RESULT ? result : arguments[position];
            return path == null ? root : path.read(root);
        }
    }

    private KeyRule(List<Part> parts, int parameterCount) {
        this.parts = parts.toArray(Part[]::new);
        this.allArguments = parts.size() == parameterCount
                && IntStream.range(0, parameterCount)
                        .allMatch(i ->
                                parts.get(i).position() == i && parts.get(i).path() == null);
    }

    /** Throws {@link IllegalArgumentException}, with the mend, for a path that leads nowhere. */
    static KeyRule of(MarkedMethod method, String[] paths) {
        List<Type> types = method.keyRoots();
        List<Part> parts = new ArrayList<>();
        for (String path : paths) {
            parts.add(part(method, path.strip()));
        }
        for (int i = 0; paths.length == 0 && i < types.size(); i++) {
            if (method.keyParameters().isEmpty() || method.keyParameters().contains(i)) {
                parts.add(new Part(i, List.of(), null, types.get(i)));
            }
        }
        return new KeyRule(parts, types.size());
    }

    List<Type> types() {
        return Arrays.stream(parts).map(Part::type).toList();
    }

    boolean needsResult() {
        return Arrays.stream(parts).anyMatch(part -> part.position() == RESULT);
    }

    Object key(KeyFormat format, @Nullable Object[] arguments, @Nullable Object result) {
        if (parts.length == 1) {
            return format.keyOfOne(parts[0].read(arguments, result));
        }
        return format.keyOf(parts(arguments, result));
    }

    @Nullable
    Object[] parts(@Nullable Object[] arguments, @Nullable Object result) {
        if (allArguments) {
            return arguments;
        }
        @Nullable Object[] values = new Object[parts.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts[i].read(arguments, result);
        }
        return values;
    }

    /** Whether the key's parts are the arguments, so that a key is enough to call the method. */
    boolean isAllArguments() {
        return allArguments;
    }

    boolean uses(int parameter) {
        return Arrays.stream(parts).anyMatch(part -> part.position() == parameter);
    }

    /** Where a path leads, seen from the key or the value. Throws the mend if it is in neither. */
    Place locate(MarkedMethod method, String path) {
        List<String> steps = steps(path);
        int position = position(method, steps.get(0), path);
        List<String> properties = steps.subList(1, steps.size());
        if (position == RESULT) {
            return new Place(RESULT, method.valueType(), properties);
        }
        for (int i = 0; i < parts.length; i++) {
            List<String> start = parts[i].properties();
            if (parts[i].position() == position && Collections.indexOfSubList(properties, start) == 0) {
                return new Place(i, parts[i].type(), properties.subList(start.size(), properties.size()));
            }
        }
        throw new IllegalArgumentException(
                "\"" + path
                        + "\" is no part of the key, so calls that share an entry may differ in it; take it from the key or the result");
    }

    private static List<String> steps(String path) {
        return List.of(path.strip().split("\\s*\\.\\s*", -1));
    }

    private static Part part(MarkedMethod method, String path) {
        List<String> steps = steps(path);
        int position = position(method, steps.get(0), path);
        Type root = position == RESULT ? method.valueType() : method.keyRoots().get(position);
        List<String> names = steps.subList(1, steps.size());
        if (names.isEmpty()) {
            return new Part(position, names, null, root);
        }
        PropertyPath properties = PropertyPath.resolve(root, names);
        return new Part(position, names, properties, properties.type());
    }

    private static int position(MarkedMethod method, String root, String path) {
        Parameter[] parameters = method.annotated().getParameters();
        List<String> roots = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            if (root.equals(parameters[i].getName()) || root.equals("arg" + i)) {
                return i;
            }
            roots.add(parameters[i].getName());
        }
        if (!method.result().isVoid()) {
            if (root.equals("result")) {
                return RESULT;
            }
            roots.add("result");
        }
        boolean unnamed = parameters.length > 0 && !parameters[0].isNamePresent();
        throw new IllegalArgumentException("key \"%s\" must start with one of %s, followed by property names%s"
                .formatted(path, roots, unnamed ? "; compile with -parameters to use the parameters' own names" : ""));
    }
}
