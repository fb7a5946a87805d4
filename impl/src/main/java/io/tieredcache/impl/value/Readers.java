package io.tieredcache.impl.value;

import static java.lang.invoke.MethodType.methodType;

import com.fasterxml.jackson.core.io.SerializedString;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Composes the method handles that take an object's fields from a {@link JsonReader}, with no array and no box between. */
final class Readers {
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

    private static MethodHandle next(Class<?> type) {
        MethodType call =
                methodType(DIRECT.containsKey(type) ? type : Object.class, SerializedString.class, Slot.class);
        MethodHandle next =
                Handles.find(() -> LOOKUP.findVirtual(JsonReader.class, DIRECT.getOrDefault(type, "nextPart"), call));
        return next.asType(next.type().changeReturnType(type));
    }
}
