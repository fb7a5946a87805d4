package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.engine.Absent;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a method hands out its value. A cache holds the bare value, so methods with and without {@code Optional} share it. */
record ResultShape(Type valueType, boolean optional, boolean primitive) {

    static ResultShape of(Type returned) {
        Class<?> raw = GenericTypeReflector.erase(returned);
        if (raw != Optional.class) {
            return new ResultShape(GenericTypeReflector.box(returned), false, raw.isPrimitive());
        }
        return new ResultShape(
                returned instanceof ParameterizedType generic ? generic.getActualTypeArguments()[0] : Object.class,
                true,
                false);
    }

    boolean isVoid() {
        return valueType == Void.class || valueType == void.class;
    }

    /** The value, or an {@link Absent}. */
    Object unwrap(@Nullable Object result) {
        if (result == null) {
            return optional ? Absent.OPTIONAL : Absent.VALUE;
        }
        return optional ? ((Optional<?>) result).map(Object.class::cast).orElse(Absent.VALUE) : result;
    }

    @Nullable
    Object wrap(Object value) {
        if (value instanceof Absent) {
            return optional && value == Absent.VALUE ? Optional.empty() : null;
        }
        return optional ? Optional.of(value) : value;
    }
}
