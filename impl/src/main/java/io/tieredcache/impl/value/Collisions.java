package io.tieredcache.impl.value;

import java.util.HashMap;
import java.util.Hashtable;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells, in linear time, whether filling a hash table with some keys would take quadratic time. */
final class Collisions {
    /** Allows a thousand entities with one constant hash code, which some JPA guides advise. */
    private static final int MAX_PER_KEY = 500;

    private Collisions() {}

    static boolean areExcessive(Container kind, @Nullable Object[] parts, int stride) {
        int keys = parts.length / stride;
        if (keys <= 2 * MAX_PER_KEY || kind.order() != null) {
            return false;
        }
        long allowed = (long) MAX_PER_KEY * keys;
        // Set.of and Map.of probe linearly in a table of twice their size. Hashtable chains; the others build trees.
        boolean[] probed = kind.tag().endsWith(".of") ? new boolean[2 * keys] : null;
        int buckets = kind.type() == Hashtable.class ? hashtableCapacity(keys) : Integer.MAX_VALUE;
        Map<Integer, Integer> chains = new HashMap<>();
        for (int i = 0; i < parts.length && allowed >= 0; i += stride) {
            int hash = Objects.hashCode(parts[i]);
            allowed -= probed != null
                    ? probe(probed, hash)
                    : chains.merge((hash & Integer.MAX_VALUE) % buckets, 1, Integer::sum) - 1;
        }
        return allowed < 0;
    }

    /** Room for all the keys, so that the table that was checked is the only one. */
    static int hashtableCapacity(int keys) {
        int capacity = 11;
        while ((int) (capacity * 0.75) < keys) {
            capacity = 2 * capacity + 1;
        }
        return capacity;
    }

    private static int probe(boolean[] table, int hash) {
        int steps = 0;
        int place = Math.floorMod(hash, table.length);
        for (; table[place]; steps++) {
            place = (place + 1) % table.length;
        }
        table[place] = true;
        return steps;
    }
}
