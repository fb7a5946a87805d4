package io.tieredcache.impl.redis;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Tells up to which moment a replica has all of its primary's writes. The primary's offset is sampled; a replica that has
 * reached a sample holds all that was acknowledged before the sample was asked for. Only this node's clock is read.
 */
final class ReplicaLag {
    private static final int MOST_SAMPLES = 64;

    private final Deque<Identity> awaited = new ArrayDeque<>();
    private volatile @Nullable Identity reached;

    /** Called by one thread at a time. */
    void observe(Identity primary, Identity replica) {
        if (primary.primary() && !primary.equals(awaited.peekLast())) {
            if (awaited.size() == MOST_SAMPLES) {
                awaited.removeFirst();
            }
            awaited.addLast(primary);
        }
        awaited.removeIf(sample -> {
            boolean has =
                    !replica.primary() && replica.stamp() == sample.stamp() && replica.offset() >= sample.offset();
            if (has) {
                reached = sample;
            }
            return has;
        });
    }

    /** Whether the replica has every write that the primary with this stamp acknowledged before that moment. */
    boolean isCurrent(long asOf, long stamp) {
        Identity sample = reached;
        return sample != null && sample.stamp() == stamp && sample.askedAt() - asOf > 0;
    }
}
