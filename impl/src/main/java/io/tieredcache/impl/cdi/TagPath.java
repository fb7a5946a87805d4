package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.PropertyPath;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The way from an object to a tag's values. Collections, arrays and {@code Optional}s on it are looked into.
 *
 * @param type that of the values
 */
record TagPath(List<PropertyPath> steps, Type type) {

    /** Throws {@link IllegalArgumentException}, with the mend, unless it leads to what could be a key. */
    static TagPath of(Type root, List<String> properties) {
        List<PropertyPath> steps = new ArrayList<>();
        Type type = elementOf(root);
        for (String name : properties) {
            PropertyPath step = PropertyPath.resolve(type, List.of(name));
            steps.add(step);
            type = elementOf(step.type());
        }
        KeyFormat.of(List.of(type));
        return new TagPath(steps, GenericTypeReflector.box(type));
    }

    void forEach(@Nullable Object root, Consumer<Object> sink) {
        visit(root, 0, sink);
    }

    private void visit(@Nullable Object value, int step, Consumer<Object> sink) {
        if (value instanceof Collection<?> elements) {
            elements.forEach(element -> visit(element, step, sink));
        } else if (value instanceof Optional<?> optional) {
            visit(optional.orElse(null), step, sink);
        } else if (value != null && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                visit(Array.get(value, i), step, sink);
            }
        } else if (value != null && step < steps.size()) {
            visit(steps.get(step).read(value), step + 1, sink);
        } else if (value != null) {
            sink.accept(value);
        }
    }

    private static Type elementOf(Type type) {
        Class<?> raw = GenericTypeReflector.erase(type);
        if (raw.isArray()) {
            return elementOf(GenericTypeReflector.getArrayComponentType(type));
        }
        Class<?> container = raw == Optional.class ? raw : Collection.class;
        return container.isAssignableFrom(raw) ? elementOf(Types.argument(type, container, 0)) : type;
    }
}
