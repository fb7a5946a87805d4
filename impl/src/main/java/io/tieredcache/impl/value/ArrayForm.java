package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.ResolvedType;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array of objects. */
final class ArrayForm extends Composite {
    private final Slot element;

    ArrayForm(Class<?> type, Slot element) {
        super(new ResolvedType(type, List.of(element.type)), type.getTypeName());
        this.element = element;
    }

    @Override
    boolean isMutable() {
        return true;
    }

    @Override
    boolean isFrozen() {
        return false;
    }

    @Override
    @Nullable
    Object[] parts(Object value) {
        Object[] array = (Object[]) value;
        return Arrays.copyOf(array, array.length, Object[].class);
    }

    @Override
    Slot slot(int index) {
        return element;
    }

    @Override
    long weigh(int size) {
        return Heap.ofArray(Object.class, size);
    }

    @Override
    boolean hasShell() {
        return true;
    }

    @Override
    Object shell(int size) {
        return Array.newInstance(type.raw().getComponentType(), size);
    }

    @Override
    Object assemble(@Nullable Object shell, @Nullable Object[] parts) {
        Object array = shell == null ? shell(parts.length) : shell;
        System.arraycopy(parts, 0, array, 0, parts.length);
        return array;
    }

    @Override
    void describe(Shape shape) {
        shape.add(element);
    }
}
