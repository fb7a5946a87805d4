package io.tieredcache.impl.value;

import static java.lang.invoke.MethodType.methodType;

import com.fasterxml.jackson.core.io.SerializedString;
import io.tieredcache.impl.types.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Composes the method handles that take an object's fields from a {@link JsonReader}, with no array and no box between. */
final class Readers {
    /** A record's check takes all components as arguments, of which the JVM allows only so many. */
    static final int MOST_FIELDS = 64;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final Map<Class<?>, String> DIRECT =
            Map.of(long.class, "nextLong", int.class, "nextInt", String.class, "nextString");

    private Readers() {}

    /** For each field, {@code (JsonReader) fieldType}. */
    static List<MethodHandle> ofFields(ObjectForm form, boolean named) {
        return IntStream.range(0, form.fields.size())
                .mapToObj(i -> MethodHandles.insertArguments(
                        next(form.fields.get(i).getType()), 1, form.nameAhead(i, named), form.slot(i)))
                .toList();
    }

    /** {@code (JsonReader) Object}. Only a record whose constructor has not kept the very components gets the full check. */
    static MethodHandle ofRecord(RecordForm form, List<MethodHandle> fieldReaders) {
        List<Field> fields = form.fields;
        MethodHandle constructor = Handles.constructor(form.type.raw(), fields);
        MethodType check = constructor.type().insertParameterTypes(0, Object.class);
        MethodHandle full = Handles.find(() -> LOOKUP.findStatic(
                        JsonReader.class,
                        "checked",
                        methodType(Object.class, Composite.class, Object.class, Object[].class)))
                .bindTo(form)
                .asCollector(Object[].class, fields.size())
                .asType(check);
        MethodHandle passed = MethodHandles.dropArguments(
                MethodHandles.identity(Object.class), 1, constructor.type().parameterList());
        MethodHandle checked = MethodHandles.foldArguments(
                MethodHandles.guardWithTest(
                        keeps(fields, 0, fields.size(), check.changeReturnType(boolean.class)), passed, full),
                constructor);
        // The filters run from left to right.
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(checked, 0, fieldReaders.toArray(MethodHandle[]::new)),
                methodType(Object.class, JsonReader.class),
                new int[fields.size()]);
    }

    private static MethodHandle next(Class<?> type) {
        MethodType call =
                methodType(DIRECT.containsKey(type) ? type : Object.class, SerializedString.class, Slot.class);
        MethodHandle next =
                Handles.find(() -> LOOKUP.findVirtual(JsonReader.class, DIRECT.getOrDefault(type, "nextPart"), call));
        return next.asType(next.type().changeReturnType(type));
    }

    /** {@code (Object record, components) boolean}, as a balanced tree. */
    private static MethodHandle keeps(List<Field> fields, int from, int to, MethodType type) {
        if (to - from != 1) {
            int middle = (from + to) / 2;
            MethodHandle isEmpty = MethodHandles.dropArguments(
                    MethodHandles.constant(boolean.class, from == to), 0, type.parameterList());
            return from == to
                    ? isEmpty
                    : MethodHandles.guardWithTest(
                            keeps(fields, from, middle, type), keeps(fields, middle, to, type), isEmpty);
        }
        Class<?> component = fields.get(from).getType();
        MethodType comparison = methodType(boolean.class, Object.class, Object.class);
        MethodHandle same = Handles.find(() -> component.isPrimitive()
                        ? LOOKUP.findStatic(Objects.class, "equals", comparison)
                        : LOOKUP.findStatic(Composite.class, "identical", comparison))
                .asType(methodType(boolean.class, component, component));
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(same, 0, Classes.getter(fields.get(from))), type, 0, from + 1);
    }
}
