package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.engine.Absent;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * How a method hands out its value. A cache holds the bare value, so methods with and without {@code Optional} or a stage
 * share it.
 *
 * @param staged whether the rest comes in a {@link CompletionStage} or a {@link CompletableFuture}
 */
record ResultShape(Type valueType, boolean optional, boolean primitive, boolean staged) {

    static ResultShape of(Type returned) {
        Class<?> raw = GenericTypeReflector.erase(returned);
        boolean staged = raw == CompletionStage.class || raw == CompletableFuture.class;
        Type inner = staged ? Types.argument(returned, raw, 0) : returned;
        boolean optional = GenericTypeReflector.erase(inner) == Optional.class;
        Type value = optional ? Types.argument(inner, Optional.class, 0) : GenericTypeReflector.box(inner);
        return new ResultShape(value, optional, raw.isPrimitive(), staged);
    }

    boolean isVoid() {
        return valueType == Void.class || valueType == void.class;
    }

    /** The value, or an {@link Absent}. Takes what the stage, if any, has completed with. */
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
