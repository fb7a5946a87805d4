package io.tieredcache.impl.key;

import io.tieredcache.impl.key.Frozen.Bag;
import io.tieredcache.impl.key.Frozen.Tuple;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An array, Optional, collection or map, as {@code [a,b]}. The items of sets and maps are sorted by their text. */
final class ItemsPart extends Part {
    private final Class<?> type;
    private final Part item;
    private final boolean ordered;

    ItemsPart(Class<?> type, Part item) {
        this.type = type;
        this.item = item;
        this.ordered = !Set.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type);
    }

    @Override
    Object freezePresent(Object value, Allowance allowance) {
        if (!type.isInstance(value)) {
            throw UnusableKeyException.wrongClass(type, value);
        }
        allowance.descend();
        Object[] items = itemsOf(value, allowance);
        for (int i = 0; i < items.length; i++) {
            items[i] = item.freeze(items[i], allowance);
        }
        allowance.ascend();
        return frozen(items);
    }

    private Object[] itemsOf(Object value, Allowance allowance) {
        if (value instanceof Optional<?> optional) {
            return optional.isEmpty() ? new Object[0] : new Object[] {optional.get()};
        }
        if (type.isArray()) {
            int length = Array.getLength(value);
            allowance.spend(length);
            Object[] items = new Object[length];
            for (int i = 0; i < length; i++) {
                items[i] = value instanceof Object[] objects ? objects[i] : Array.get(value, i);
            }
            return items;
        }
        Collection<?> items = value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value;
        allowance.spend(items.size());
        return items.toArray(new Object[0]);
    }

    private Object frozen(Object[] items) {
        return ordered ? new Tuple(items) : Bag.of(items);
    }

    @Override
    void writePresent(Object frozen, StringBuilder out) {
        out.append('[');
        if (frozen instanceof Bag bag) {
            out.append(String.join(",", sortedTexts(bag)));
        } else {
            Object[] items = ((Tuple) frozen).items;
            for (int i = 0; i < items.length; i++) {
                item.write(items[i], i == 0 ? out : out.append(','));
            }
        }
        Allowance.checkLength(out.append(']').length());
    }

    private List<String> sortedTexts(Bag bag) {
        Allowance allowance = new Allowance();
        List<String> texts = new ArrayList<>();
        bag.counts().forEach((each, count) -> {
            StringBuilder text = new StringBuilder();
            item.write(each, text);
            allowance.spend(text.length());
            texts.addAll(Collections.nCopies(count, text.toString()));
        });
        Collections.sort(texts);
        return texts;
    }

    @Override
    Object readPresent(KeyText in) {
        in.allowance.descend();
        in.expect("[");
        List<Object> items = new ArrayList<>();
        if (!in.skip("]")) {
            do {
                items.add(item.read(in));
            } while (type != Optional.class && in.skip(","));
            in.expect("]");
        }
        in.allowance.ascend();
        return frozen(items.toArray());
    }

    /** A map's entry, as {@code key=value}. */
    static final class EntryPart extends Part {
        private final Part key;
        private final Part value;

        EntryPart(Part key, Part value) {
            this.key = key;
            this.value = value;
        }

        /** An entry is never null, so a leading null is its key's. */
        @Override
        boolean isNeverNull() {
            return true;
        }

        @Override
        Object freezePresent(Object item, Allowance allowance) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) item;
            return new Tuple(key.freeze(entry.getKey(), allowance), value.freeze(entry.getValue(), allowance));
        }

        @Override
        void writePresent(Object frozen, StringBuilder out) {
            key.write(((Tuple) frozen).items[0], out);
            value.write(((Tuple) frozen).items[1], out.append('='));
        }

        @Override
        Object readPresent(KeyText in) {
            Object first = key.read(in);
            in.expect("=");
            return new Tuple(first, value.read(in));
        }
    }
}
