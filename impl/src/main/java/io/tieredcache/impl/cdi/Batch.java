package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.engine.Absent;
import io.tieredcache.impl.engine.Cache;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys of one call for many, and their values as they come in. Positions count the keys that Caffeine lacked. */
final class Batch {
    private final Cache cache;
    private final List<Item> asked = new ArrayList<>();
    private final List<Item> missing = new ArrayList<>();
    private final Function<@Nullable Object, Object> keyOf;

    /** Rows that the method gave under other keys than it was asked for. */
    private final Map<@Nullable Object, @Nullable Object> strays = new LinkedHashMap<>();

    /** Whether the last answer of the method can be trusted to list all that exists. */
    private volatile boolean complete = true;

    private static final class Item {
        final @Nullable Object element;
        final Object key;

        /** What the method is given for it. */
        @Nullable
        Object argument;

        /** The first of those with its key. */
        Item first = this;

        @Nullable
        Object value;

        Item(@Nullable Object element, Object key) {
            this.element = element;
            this.key = key;
            this.argument = element;
        }
    }

    /** Takes the local hits. Throws {@link UnusableKeyException} if an element makes no key. */
    Batch(Cache cache, Iterable<?> elements, Function<@Nullable Object, Object> keyOf) {
        this.cache = cache;
        this.keyOf = keyOf;
        elements.forEach(element -> asked.add(new Item(element, keyOf.apply(element))));
        Map<Object, Item> byKey = new HashMap<>(2 * asked.size());
        for (Item item : asked) {
            item.first = requireNonNullElse(byKey.putIfAbsent(item.key, item), item);
            if (item.first == item) {
                item.value = cache.hit(item.key);
                if (item.value == null) {
                    missing.add(item);
                }
            }
        }
    }

    /** Has the method given these copies of the elements. The result keeps the caller's own, which may lack {@code equals}. */
    void loadWith(Iterable<?> copies) {
        Map<Object, @Nullable Object> byKey = new HashMap<>();
        copies.forEach(copy -> byKey.put(keyOf.apply(copy), copy));
        missing.forEach(item -> item.argument = byKey.getOrDefault(item.key, item.element));
    }

    List<Object> missingKeys() {
        return missing.stream().map(item -> item.key).toList();
    }

    @Nullable
    Object elementAt(int position) {
        return missing.get(position).argument;
    }

    List<@Nullable Object> elementsAt(int[] positions) {
        List<@Nullable Object> elements = new ArrayList<>(positions.length);
        for (int position : positions) {
            elements.add(elementAt(position));
        }
        return elements;
    }

    /** Picks the values of the keys at these positions out of what the method gave for them. */
    Object[] pick(@Nullable Object loaded, int[] positions) {
        Map<@Nullable Object, @Nullable Object> left =
                loaded == null ? new HashMap<>() : new LinkedHashMap<>((Map<?, ?>) loaded);
        Object[] values = new Object[positions.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = requireNonNullElse(left.get(elementAt(positions[i])), Absent.VALUE);
        }
        // Only now, since elements with different keys may be equal.
        elementsAt(positions).forEach(left::remove);
        complete = loaded != null && left.isEmpty();
        if (!complete && Arrays.asList(values).contains(Absent.VALUE)) {
            strays.putAll(left);
            // A database that ignores letter case answers "A" for "a", which then only seems to be absent.
            cache.warnOnce(
                    "does not store the absent keys of some batches",
                    "the method returned null, or keys that it was not given");
        }
        return values;
    }

    boolean mayStore(Object value) {
        return complete || !(value instanceof Absent);
    }

    /** Takes the results of the missing keys, and returns the positions of those whose load was refused. */
    int[] take(Object[] results) {
        for (int i = 0; i < results.length; i++) {
            missing.get(i).value = results[i];
        }
        return IntStream.range(0, results.length)
                .filter(i -> results[i] == Absent.REFUSED)
                .toArray();
    }

    /** The caller's map, with the fallback's values for the refused keys. */
    Map<@Nullable Object, Object> result(@Nullable Object fromFallback) {
        Map<?, ?> substitutes = fromFallback == null ? new HashMap<>() : new HashMap<>((Map<?, ?>) fromFallback);
        Map<@Nullable Object, Object> result = new LinkedHashMap<>(2 * asked.size());
        for (Item item : asked) {
            Object value = item.first.value == Absent.REFUSED ? substitutes.get(item.first.argument) : item.first.value;
            if (value != null && !(value instanceof Absent)) {
                result.put(item.element, value);
            }
        }
        strays.forEach((key, value) -> {
            if (value != null) {
                result.putIfAbsent(key, value);
            }
        });
        return result;
    }
}
