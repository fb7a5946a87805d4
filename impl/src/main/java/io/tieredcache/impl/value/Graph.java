package io.tieredcache.impl.value;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The drafts of one value, each after its parts except where a cycle forbids it, and what they add up to. */
final class Graph {
    static final int MAX_DEPTH = 1000;

    /** Up to this depth a value without shared parts is copied and decoded by plain recursion. */
    static final int MAX_TREE_DEPTH = 32;

    private static final long FREE_HASH_COST = 1_000_000;
    private static final long HASH_COST_PER_PART = 100;

    final List<Draft> drafts = new ArrayList<>();
    long heapBytes;

    /** Whether the value is shallow, and no two of its slots hold one object. */
    boolean tree = true;

    private long partCount;
    private long hashCost;

    /** Adds an immutable leaf as it is, and a mutable one as a draft. */
    Object add(Slot slot, Leaf leaf, Object value) {
        weigh(slot, leaf, value);
        return leaf.isMutable() ? finish(new Draft(leaf), new Object[] {value}) : value;
    }

    void weigh(Slot slot, Leaf leaf, Object value) {
        heapBytes += slot.primitive ? 0 : leaf.weigh(value);
    }

    Draft finish(Draft draft, @Nullable Object[] parts) {
        Composite composite = draft.form instanceof Composite form ? form : null;
        draft.parts = parts;
        draft.immutable = !draft.form.isMutable();
        long cost = 1;
        for (int i = 0; composite != null && i < parts.length; i++) {
            long partCost = 1;
            if (parts[i] instanceof Draft part) {
                draft.reachesCycle |= part.index < 0 || part.reachesCycle;
                draft.immutable &= part.index >= 0 && part.immutable;
                partCost = part.hashCost;
            }
            cost += partCost;
            hashCost += composite.isKeyed() && (i % 2 == 0 || !composite.isPaired()) ? partCost : 0;
        }
        draft.hashCost = draft.form instanceof BeanForm ? 1 : Math.min(cost, Integer.MAX_VALUE);
        draft.index = drafts.size();
        drafts.add(draft);
        heapBytes += composite == null ? 0 : composite.weigh(parts.length);
        partCount += parts.length;
        return draft;
    }

    /** A few hundred bytes of nested sets that share their elements would take years to hash. */
    boolean isTooCostlyToHash() {
        return hashCost > FREE_HASH_COST + HASH_COST_PER_PART * partCount;
    }
}
