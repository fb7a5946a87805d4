package io.tieredcache.impl.value;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One kind of JDK collection, map, map entry or Optional.
 *
 * @param type the public type of what is built
 * @param classes the classes that are stored as this kind
 * @param backing makes the collection or map that the parts go into
 * @param seal turns the filled backing into the value; null if the backing is the value
 * @param order null if the kind is not sorted
 */
record Container(
        String tag,
        Class<?> type,
        List<Class<?>> classes,
        Backing backing,
        @Nullable UnaryOperator<Object> seal,
        boolean mutable,
        @Nullable Order order) {

    interface Backing {
        Object create(int size, Class<?> elementOrKey);
    }

    /** The comparators that mean the same on every node. */
    enum Order {
        NATURAL(""),
        NATURAL_BY_COMPARATOR(" naturalOrder"),
        REVERSE(" reverseOrder"),
        IGNORING_CASE(" ignoringCase");

        final String suffix;

        Order(String suffix) {
            this.suffix = suffix;
        }

        @SuppressWarnings("unchecked") // The elements were sorted by it before.
        @Nullable
        Comparator<Object> comparator() {
            Comparator<?> comparator = switch (this) {
                case NATURAL -> null;
                case NATURAL_BY_COMPARATOR -> Comparator.<String>naturalOrder();
                case REVERSE -> Comparator.<String>reverseOrder();
                case IGNORING_CASE -> String.CASE_INSENSITIVE_ORDER;
            };
            return (Comparator<Object>) comparator;
        }
    }
}
