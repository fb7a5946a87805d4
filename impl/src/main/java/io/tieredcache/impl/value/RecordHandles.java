package io.tieredcache.impl.value;

import static java.lang.invoke.MethodType.methodType;

import io.tieredcache.impl.types.Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Composes the method handles that make a record from its components, with no array and no box between. */
final class RecordHandles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private final RecordForm form;
    private final List<Field> fields;
    private final MethodHandle constructor;

    /** {@code (Object record, components) Object}. */
    private final MethodHandle sameRecord;

    RecordHandles(RecordForm form) {
        this.form = form;
        this.fields = form.fields;
        this.constructor = Handles.constructor(form.type.raw(), fields);
        this.sameRecord = MethodHandles.dropArguments(
                MethodHandles.identity(Object.class), 1, constructor.type().parameterList());
    }

    /** {@code (JsonReader) Object}. Only a record whose constructor has not kept the very components gets the full check. */
    MethodHandle reader(List<MethodHandle> fieldReaders) {
        MethodHandle full = Handles.find(() -> LOOKUP.findStatic(
                        JsonReader.class,
                        "checked",
                        methodType(Object.class, Composite.class, Object.class, Object[].class)))
                .bindTo(form)
                .asCollector(Object[].class, fields.size())
                .asType(sameRecord.type());
        MethodHandle check = MethodHandles.guardWithTest(
                keeps(IntStream.range(0, fields.size()).boxed().toList()), sameRecord, full);
        return fedBy(MethodHandles.foldArguments(check, constructor), fieldReaders, JsonReader.class);
    }

    /** {@code (Object source) Object}: a record of the components' copies, or the source if none needed one. */
    MethodHandle copier() {
        List<Integer> copied = IntStream.range(0, fields.size())
                .filter(i -> !form.slot(i).frozen)
                .boxed()
                .toList();
        MethodHandle choice = MethodHandles.guardWithTest(
                keeps(copied), sameRecord, MethodHandles.dropArguments(constructor, 0, Object.class));
        List<MethodHandle> arguments = IntStream.range(-1, fields.size())
                .mapToObj(
                        i -> i < 0 ? MethodHandles.identity(Object.class) : Handles.copyOf(fields.get(i), form.slot(i)))
                .toList();
        return fedBy(choice, arguments, Object.class);
    }

    /** {@code (source) Object}: the target, with what each handle takes from the source, from left to right. */
    private static MethodHandle fedBy(MethodHandle target, List<MethodHandle> arguments, Class<?> source) {
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(target, 0, arguments.toArray(MethodHandle[]::new)),
                methodType(Object.class, source),
                new int[arguments.size()]);
    }

    /** {@code (Object record, components) boolean}: whether it holds the very components at these places. */
    private MethodHandle keeps(List<Integer> places) {
        MethodType type = sameRecord.type().changeReturnType(boolean.class);
        MethodHandle isEmpty = MethodHandles.dropArguments(
                MethodHandles.constant(boolean.class, places.isEmpty()), 0, type.parameterList());
        if (places.size() != 1) {
            int middle = places.size() / 2;
            return places.isEmpty()
                    ? isEmpty
                    : MethodHandles.guardWithTest(
                            keeps(places.subList(0, middle)), keeps(places.subList(middle, places.size())), isEmpty);
        }
        Field field = fields.get(places.get(0));
        Class<?> component = field.getType();
        MethodType comparison = methodType(boolean.class, Object.class, Object.class);
        MethodHandle same = Handles.find(() -> component.isPrimitive()
                        ? LOOKUP.findStatic(Objects.class, "equals", comparison)
                        : LOOKUP.findStatic(Composite.class, "identical", comparison))
                .asType(methodType(boolean.class, component, component));
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(same, 0, Classes.getter(field)), type, 0, places.get(0) + 1);
    }
}
