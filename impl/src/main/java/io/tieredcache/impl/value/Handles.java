package io.tieredcache.impl.value;

import static java.lang.invoke.MethodType.methodType;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.IntFunction;

/** Composes one method handle for all the fields of a class, which the JIT compiles like handwritten code. */
final class Handles {
    /** A record's handles take all its components as arguments, of which the JVM allows only so many. */
    static final int MOST_ARGUMENTS = 64;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodHandle GET_PART = MethodHandles.arrayElementGetter(Object[].class);
    private static final MethodHandle SET_PART = MethodHandles.arrayElementSetter(Object[].class);
    private static final MethodHandle COPY =
            find(() -> LOOKUP.findVirtual(Slot.class, "copy", methodType(Object.class, Object.class)));

    interface Reflection {
        MethodHandle find() throws ReflectiveOperationException;
    }

    private Handles() {}

    /** {@code (Object[] parts, Object source) void}. */
    static MethodHandle splitter(List<Field> fields) {
        return sequence(
                Object[].class,
                Object.class,
                0,
                fields.size(),
                i -> MethodHandles.filterArguments(
                        MethodHandles.insertArguments(SET_PART, 1, i),
                        1,
                        Classes.getter(fields.get(i)).asType(methodType(Object.class, Object.class))));
    }

    /** {@code (Object target, Object[] parts) void}. */
    static MethodHandle filler(List<Field> fields) {
        return sequence(
                Object.class,
                Object[].class,
                0,
                fields.size(),
                i -> store(fields.get(i), MethodHandles.insertArguments(GET_PART, 1, i)));
    }

    /** {@code (Object source) Object}: a new instance, with a copy of each field's value. */
    static MethodHandle copier(MethodHandle allocator, List<Field> fields, List<Slot> slots) {
        return maker(allocator, fields, Object.class, i -> copyOf(fields.get(i), slots.get(i)));
    }

    /** {@code (Object source) fieldType}: a copy of the field's value. */
    static MethodHandle copyOf(Field field, Slot slot) {
        MethodHandle read = Classes.getter(field);
        return slot.frozen
                ? read
                : MethodHandles.filterReturnValue(
                                read.asType(methodType(Object.class, Object.class)), COPY.bindTo(slot))
                        .asType(read.type());
    }

    /** {@code (source) Object}: a new instance, whose fields are set in order to what their handles take from the source. */
    static MethodHandle maker(
            MethodHandle allocator, List<Field> fields, Class<?> source, IntFunction<MethodHandle> value) {
        MethodHandle fill = sequence(Object.class, source, 0, fields.size(), i -> store(fields.get(i), value.apply(i)));
        MethodHandle target = MethodHandles.dropArguments(MethodHandles.identity(Object.class), 1, source);
        return MethodHandles.foldArguments(MethodHandles.foldArguments(target, fill), allocator);
    }

    /** {@code () Object}: an instance on which no constructor has run, so none can have a side effect. */
    static MethodHandle allocator(Class<?> type) {
        return find(() -> {
            // Asked of the JDK's loader, since some servers hide this package from applications.
            Class<?> unsafe = Class.forName("sun.misc.Unsafe", true, ClassLoader.getPlatformClassLoader());
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            MethodHandle allocate = LOOKUP.unreflect(unsafe.getMethod("allocateInstance", Class.class));
            return MethodHandles.insertArguments(allocate, 0, instance.get(null), type);
        });
    }

    /** {@code (components) Object}: a record's canonical constructor. */
    static MethodHandle constructor(Class<?> type, List<Field> components) {
        return find(() -> {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    components.stream().map(Field::getType).toArray(Class<?>[]::new));
            boolean unused = canonical.trySetAccessible();
            MethodHandle constructor = LOOKUP.unreflectConstructor(canonical).asFixedArity();
            return constructor.asType(constructor.type().changeReturnType(Object.class));
        });
    }

    private static MethodHandle store(Field field, MethodHandle source) {
        MethodHandle setter = find(() -> LOOKUP.unreflectSetter(field))
                .asType(methodType(void.class, Object.class, source.type().returnType()));
        return MethodHandles.filterArguments(setter, 1, source);
    }

    /** Runs the steps in order. A balanced tree keeps wide classes within the JIT's inlining depth. */
    private static MethodHandle sequence(
            Class<?> one, Class<?> other, int from, int to, IntFunction<MethodHandle> step) {
        if (to - from <= 1) {
            return from == to ? MethodHandles.empty(methodType(void.class, one, other)) : step.apply(from);
        }
        int middle = (from + to) / 2;
        return MethodHandles.foldArguments(
                sequence(one, other, middle, to, step), sequence(one, other, from, middle, step));
    }

    static MethodHandle find(Reflection reflection) {
        try {
            return reflection.find();
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedTypeException("its instances can't be rebuilt (" + e + "); use a record");
        }
    }
}
