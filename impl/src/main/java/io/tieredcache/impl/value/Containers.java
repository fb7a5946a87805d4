package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import io.tieredcache.impl.value.Container.Order;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the row of {@link ContainerTable} for a value or a tag. */
final class Containers {
    /** For each declared type, the first row that fits it is the one written without a tag. */
    static final List<Container> ALL = ContainerTable.rows();

    private static final Map<String, Container> BY_TAG = new HashMap<>();
    private static final Map<Class<?>, List<Container>> BY_CLASS = new HashMap<>();

    static {
        for (Container row : ALL) {
            BY_TAG.put(row.tag(), row);
            row.classes()
                    .forEach(type -> BY_CLASS.computeIfAbsent(type, unused -> new ArrayList<>())
                            .add(row));
        }
    }

    private Containers() {}

    static @Nullable Container tagged(String tag) {
        return BY_TAG.get(tag);
    }

    /** Whether all instances of a class are of one kind, whatever their comparator. */
    static boolean hasOneKind(Class<?> type) {
        List<Container> rows = BY_CLASS.get(type);
        return rows != null && rows.size() == 1;
    }

    /** The kind that a value is stored as, or null if it is no container that we know. */
    static @Nullable Container of(Object value) {
        List<Container> rows = BY_CLASS.get(value.getClass());
        if (rows == null && (isView(value.getClass()) || Providers.isCollection(value))) {
            rows = BY_CLASS.get(plainClassFor(value));
        }
        if (rows == null || rows.size() == 1) {
            return rows == null ? null : rows.get(0);
        }
        Order order = orderOf(value);
        for (Container row : rows) {
            if (row.order() == order) {
                return row;
            }
        }
        return null;
    }

    /** A key set, sublist or the like, whose source is not part of the value. */
    private static boolean isView(Class<?> type) {
        Class<?> source = type.getNestHost();
        return Classes.isJdk(type)
                && source != type
                && (Collection.class.isAssignableFrom(source) || Map.class.isAssignableFrom(source));
    }

    private static Class<?> plainClassFor(Object view) {
        if (view instanceof Map) {
            return view instanceof SortedMap ? TreeMap.class : LinkedHashMap.class;
        }
        if (view instanceof Set) {
            return view instanceof SortedSet ? TreeSet.class : LinkedHashSet.class;
        }
        if (view instanceof Map.Entry) {
            return SimpleEntry.class;
        }
        return view instanceof Collection ? ArrayList.class : view.getClass();
    }

    private static @Nullable Order orderOf(Object value) {
        Comparator<?> comparator;
        if (value instanceof SortedMap<?, ?> map) {
            comparator = map.comparator();
        } else if (value instanceof SortedSet<?> set) {
            comparator = set.comparator();
        } else if (value instanceof PriorityQueue<?> queue) {
            comparator = queue.comparator();
        } else {
            // A wrapper hides a sorted source from everything but its spliterator.
            Spliterator<?> keys = (value instanceof Map<?, ?> map ? map.keySet() : (Set<?>) value).spliterator();
            if (!keys.hasCharacteristics(Spliterator.SORTED)) {
                return null;
            }
            comparator = keys.getComparator();
        }
        for (Order order : Order.values()) {
            if (Objects.equals(order.comparator(), comparator)) {
                return order;
            }
        }
        throw new UnsupportedTypeException(
                "a " + value.getClass().getName()
                        + " has a comparator of its own, which another node can't rebuild; return a sorted List or LinkedHashMap");
    }
}
