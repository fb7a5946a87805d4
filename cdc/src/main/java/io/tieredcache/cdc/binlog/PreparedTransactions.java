package io.tieredcache.cdc.binlog;

import io.tieredcache.cdc.mapping.Evictions;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The evictions of XA transactions between their two phases. The log has their rows at the first, while readers still see
 * the old ones. Past a bound, the oldest are forgotten.
 */
final class PreparedTransactions {
    private static final int MOST_WEIGHT = 4 * Evictions.MOST_WEIGHT;
    private static final int WEIGHT_OF_ONE = 512;

    private final Map<String, Evictions> byId = new LinkedHashMap<>();
    private int weight;

    void add(String id, Evictions evictions) {
        remove(id);
        byId.put(id, evictions);
        weight += weigh(evictions);
        for (Iterator<Evictions> oldest = byId.values().iterator(); weight > MOST_WEIGHT; oldest.remove()) {
            weight -= weigh(oldest.next());
        }
    }

    @Nullable
    Evictions remove(String id) {
        Evictions evictions = byId.remove(id);
        if (evictions != null) {
            weight -= weigh(evictions);
        }
        return evictions;
    }

    private static int weigh(Evictions evictions) {
        return WEIGHT_OF_ONE + evictions.weight();
    }
}
