package io.tieredcache.impl.types;

import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A JDK value type or an enum, and its exact form as text.
 *
 * @param format throws {@link IllegalArgumentException}, with no value in its message, if no text would be exact
 * @param parse throws any runtime exception for a bad text
 * @param copier null for an immutable type
 * @param keyable whether {@code equals} compares by value and does nothing else
 */
public record Scalar(
        Class<?> type,
        Function<Object, String> format,
        Function<String, Object> parse,
        ToLongFunction<Object> weight,
        @Nullable UnaryOperator<Object> copier,
        boolean keyable) {

    static <T> Scalar of(Class<T> type, long weight, Function<String, T> parse) {
        return of(type, unused -> weight, Object::toString, parse);
    }

    static <T> Scalar of(
            Class<T> type, ToLongFunction<T> weight, Function<T, String> format, Function<String, T> parse) {
        return new Scalar(
                type,
                value -> format.apply(type.cast(value)),
                parse::apply,
                value -> weight.applyAsLong(type.cast(value)),
                null,
                true);
    }

    Scalar copiedBy(UnaryOperator<Object> copy) {
        return new Scalar(type, format, parse, weight, copy, keyable);
    }

    Scalar valueOnly() {
        return new Scalar(type, format, parse, weight, copier, false);
    }

    /** The value itself if it is immutable, otherwise a copy. */
    public Object copy(Object value) {
        return copier == null ? value : copier.apply(value);
    }
}
