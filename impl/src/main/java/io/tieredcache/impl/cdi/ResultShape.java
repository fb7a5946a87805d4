package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.engine.Absent;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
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

    /** An empty value if the type has one, and else {@link Absent#VALUE}; null for a primitive, which has neither. */
    @Nullable
    Object nothing() {
        Class<?> raw = GenericTypeReflector.erase(valueType);
        if (primitive || optional) {
            return optional ? Absent.VALUE : null;
        }
        if (raw.isArray()) {
            return Array.newInstance(raw.getComponentType(), 0);
        }
        if (!Iterable.class.isAssignableFrom(raw) && !Map.class.isAssignableFrom(raw)) {
            return Absent.VALUE;
        }
        return Stream.<Object>of(
                        new ArrayList<>(),
                        new LinkedHashSet<>(),
                        new TreeSet<>(),
                        new LinkedHashMap<>(),
                        new TreeMap<>())
                .filter(raw::isInstance)
                .findFirst()
                .orElse(Absent.VALUE);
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
        if (Absent.is(value)) {
            return optional && value == Absent.VALUE ? Optional.empty() : null;
        }
        return optional ? Optional.of(value) : value;
    }
}
