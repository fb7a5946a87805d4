package io.tieredcache.impl.cdi;

import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.PropertyPath;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where in a call the parts of its key come from. */
final class KeyRule {
    private static final int RESULT = -1;

    private final Part[] parts;
    private final boolean allArguments;

    private record Part(int position, @Nullable PropertyPath path, Type type) {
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
        List<Type> types = method.parameterTypes();
        List<Part> parts = new ArrayList<>();
        for (String path : paths) {
            parts.add(part(method, path.strip()));
        }
        for (int i = 0; paths.length == 0 && i < types.size(); i++) {
            if (method.keyParameters().isEmpty() || method.keyParameters().contains(i)) {
                parts.add(new Part(i, null, types.get(i)));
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
        if (allArguments) {
            return format.keyOf(arguments);
        }
        @Nullable Object[] values = new Object[parts.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts[i].read(arguments, result);
        }
        return format.keyOf(values);
    }

    private static Part part(MarkedMethod method, String path) {
        List<String> steps = List.of(path.split("\\s*\\.\\s*", -1));
        int position = position(method, steps.get(0), path);
        Type root = position == RESULT
                ? method.result().valueType()
                : method.parameterTypes().get(position);
        if (steps.size() == 1) {
            return new Part(position, null, root);
        }
        PropertyPath properties = PropertyPath.resolve(root, steps.subList(1, steps.size()));
        return new Part(position, properties, properties.type());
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
