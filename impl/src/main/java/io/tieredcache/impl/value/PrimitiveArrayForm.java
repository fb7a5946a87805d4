package io.tieredcache.impl.value;

import static java.lang.invoke.MethodType.methodType;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.Scalars;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Array;
import java.util.Objects;

/** Bytes as Base64, and other primitives as a JSON array. */
final class PrimitiveArrayForm extends Leaf {
    private final Class<?> component;
    private final Leaf element;
    private final MethodHandle getter;
    private final MethodHandle setter;

    PrimitiveArrayForm(Class<?> type) {
        super(type, type.getTypeName());
        this.component = type.getComponentType();
        this.element = new ScalarForm(Objects.requireNonNull(Scalars.declaredAs(component)));
        this.getter = MethodHandles.arrayElementGetter(type).asType(methodType(Object.class, Object.class, int.class));
        this.setter = MethodHandles.arrayElementSetter(type)
                .asType(methodType(void.class, Object.class, int.class, Object.class));
    }

    @Override
    boolean isMutable() {
        return true;
    }

    @Override
    Object copy(Object array) {
        return resized(array, Array.getLength(array));
    }

    private Object resized(Object array, int length) {
        Object copy = Array.newInstance(component, length);
        System.arraycopy(array, 0, copy, 0, Math.min(length, Array.getLength(array)));
        return copy;
    }

    @Override
    long weigh(Object array) {
        return Heap.ofArray(component, Array.getLength(array));
    }

    @Override
    void write(Object array, JsonGenerator out) throws IOException {
        if (array instanceof byte[] bytes) {
            out.writeBinary(bytes);
            return;
        }
        out.writeStartArray();
        for (int i = 0; i < Array.getLength(array); i++) {
            element.write(get(array, i), out);
        }
        out.writeEndArray();
    }

    @Override
    Object read(JsonParser in) throws IOException {
        if (component == byte.class) {
            return in.getBinaryValue();
        }
        JsonReader.require(in.isExpectedStartArrayToken(), "an array is missing");
        Object array = Array.newInstance(component, 8);
        int length = 0;
        while (in.nextToken() != JsonToken.END_ARRAY) {
            if (length == Array.getLength(array)) {
                array = resized(array, 2 * length);
            }
            set(array, length++, element.read(in));
        }
        return resized(array, length);
    }

    private Object get(Object array, int index) {
        try {
            return (Object) getter.invokeExact(array, index);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    private void set(Object array, int index, Object value) {
        try {
            setter.invokeExact(array, index, value);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }
}
