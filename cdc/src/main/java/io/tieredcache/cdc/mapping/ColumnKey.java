package io.tieredcache.cdc.mapping;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.cdc.Row;
import io.tieredcache.impl.types.Classes;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a key's parts from columns, in order: one for each part, or for each component of a record. */
public final class ColumnKey {
    private static final int DEEPEST_RECORD = 8;

    /** Stands for a record that can't exist, such as one with NULL for an {@code int}. */
    private static final Object IMPOSSIBLE = new Object();

    private final List<Part> parts = new ArrayList<>();
    private final List<Class<?>> columnTypes = new ArrayList<>();

    private interface Part {
        @Nullable
        Object read(Row row, Iterator<String> columns);
    }

    /** Throws {@link MisfitException} for a type that columns can't form. */
    public ColumnKey(List<Type> types) {
        types.forEach(type -> parts.add(part(type, 0)));
    }

    /** Throws {@link MisfitException} unless that many columns are needed. */
    public void requireCount(int given, String what) {
        if (given != columnTypes.size()) {
            throw new MisfitException("it takes %d %s (%s), not %d"
                    .formatted(
                            columnTypes.size(),
                            columnTypes.size() == 1 ? what : what + "s",
                            columnTypes.stream().map(Class::getSimpleName).collect(Collectors.joining(", ")),
                            given));
        }
    }

    /** Returns null if no key can have these values. */
    public @Nullable Object @Nullable [] read(Row row, List<String> columns) {
        return readAll(parts, row, columns.iterator());
    }

    private Part part(Type type, int depth) {
        if (type instanceof Class<?> plain && Cells.canFormKey(plain)) {
            columnTypes.add(plain);
            return (row, columns) -> {
                Object value = row.get(columns.next(), plain);
                return value == null && plain.isPrimitive() ? IMPOSSIBLE : value;
            };
        }
        if (!(type instanceof Class<?> plain) || !plain.isRecord() || depth == DEEPEST_RECORD) {
            throw new MisfitException("a column can't be matched exactly with " + type.getTypeName());
        }
        RecordComponent[] components = plain.getRecordComponents();
        List<Part> members = Arrays.stream(components)
                .map(component -> part(component.getGenericType(), depth + 1))
                .toList();
        Constructor<?> constructor = constructor(plain, components);
        return (row, columns) -> {
            @Nullable Object[] values = readAll(members, row, columns);
            try {
                return values == null ? IMPOSSIBLE : constructor.newInstance(values);
            } catch (ReflectiveOperationException e) {
                throw Classes.unchecked(requireNonNullElse(e.getCause(), e));
            }
        };
    }

    private static @Nullable Object @Nullable [] readAll(List<Part> parts, Row row, Iterator<String> columns) {
        @Nullable Object[] values = new Object[parts.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = parts.get(i).read(row, columns);
            if (values[i] == IMPOSSIBLE) {
                return null;
            }
        }
        return values;
    }

    private static Constructor<?> constructor(Class<?> type, RecordComponent[] components) {
        try {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical;
        } catch (NoSuchMethodException e) {
            throw Classes.unchecked(e);
        }
    }
}
