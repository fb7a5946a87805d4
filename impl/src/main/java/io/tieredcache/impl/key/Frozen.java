package io.tieredcache.impl.key;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.Scalar;
import io.tieredcache.impl.types.Scalars;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What local keys are made of, besides scalars. They never call an application's equals or hashCode. */
sealed interface Frozen {
    long weight();

    static long weigh(Object key) {
        if (key instanceof Frozen frozen) {
            return frozen.weight();
        }
        Scalar scalar = Scalars.forInstancesOf(Classes.classOf(key));
        return scalar == null ? 0 : scalar.weight().applyAsLong(key);
    }

    enum Null implements Frozen {
        NULL;

        @Override
        public long weight() {
            return 0;
        }
    }

    record Scoped(String scope, Object key) implements Frozen {
        @Override
        public long weight() {
            return 24 + Heap.ofString(scope) + weigh(key);
        }
    }

    /** One of the several classes that a declared type allows. */
    record Variant(String name, Object key) implements Frozen {
        @Override
        public long weight() {
            return 24 + weigh(key);
        }
    }

    /** Items in no order. It counts them, because objects without {@code equals} may repeat in a set. */
    record Bag(Map<Object, Integer> counts) implements Frozen {
        static Bag of(Object[] items) {
            Map<Object, Integer> counts = new HashMap<>();
            for (Object item : items) {
                counts.merge(item, 1, Integer::sum);
            }
            return new Bag(counts);
        }

        @Override
        public long weight() {
            return 144
                    + counts.keySet().stream()
                            .mapToLong(item -> 40 + weigh(item))
                            .sum();
        }
    }

    /** Items in order. */
    final class Tuple implements Frozen {
        final Object[] items;
        private final int hash;

        Tuple(Object... items) {
            this.items = items;
            int mixed = items.length;
            for (Object item : items) {
                // With the usual 31, pairs of small numbers would crowd into few buckets.
                mixed = (mixed + item.hashCode()) * 0x9E3779B1;
                mixed ^= mixed >>> 15;
            }
            this.hash = mixed;
        }

        @Override
        public long weight() {
            return 24
                    + Heap.ofArray(Object.class, items.length)
                    + Arrays.stream(items).mapToLong(Frozen::weigh).sum();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Tuple tuple && hash == tuple.hash && Arrays.equals(items, tuple.items);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
