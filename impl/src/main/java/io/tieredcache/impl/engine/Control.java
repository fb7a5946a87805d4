package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.Broadcast;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.ControlRecord.State;
import io.tieredcache.impl.redis.Redis;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one cache, or the tags, on this node in step with its control record: applies broadcasts, notices missed ones and follows the
 * generation.
 *
 * <p>A new generation is adopted under the lock, and only from a reply that has registered this node's shard count. The
 * local tier is emptied before the generation is handed out, so a flight that holds the old one is detached.
 */
final class Control {
    private final Follower follower;
    private final int ownShards;
    private final boolean hearsBroadcasts;
    private final Redis redis;
    private final ControlRecord record;
    private final Sequence sequence = new Sequence();
    private final AtomicInteger shards;
    private final ReentrantLock lock = new ReentrantLock();

    private volatile @Nullable State known;

    /** False while the record can't be read: a clear might then go unnoticed. */
    private volatile boolean confirmed;

    private volatile long polledAt = System.nanoTime();

    /** One read of the record, with what this node knew before it was sent. */
    record Poll(Call<Optional<State>> call, @Nullable State before, long highestBefore, long sentAt) {}

    Control(Follower follower, Redis redis, ControlRecord record, int ownShards) {
        this.follower = follower;
        this.redis = redis;
        this.record = record;
        this.ownShards = ownShards;
        this.hearsBroadcasts = record.broadcasts();
        this.shards = new AtomicInteger(ownShards);
    }

    /** The first look, before any call: there is nothing local yet that could be outdated. */
    Call<State> firstLook() {
        return record.join(ownShards);
    }

    /** Takes what the first look has shown, if anything. */
    void start(@Nullable State state) {
        if (state != null) {
            sequence.restart(state.sequence());
            Long clearedAt = state.clearedAt();
            if (clearedAt != null) {
                follower.wasClearedAt(clearedAt);
            }
            known = state;
            confirmed = true;
        }
    }

    /** Returns null if Redis can't be used for now. */
    @Nullable
    Long generation() {
        if (!confirmed) {
            lock.lock();
            try {
                if (!confirmed && !join()) {
                    return null;
                }
            } finally {
                lock.unlock();
            }
        }
        return knownGeneration();
    }

    /** The last that is known, without asking Redis. */
    @Nullable
    Long knownGeneration() {
        State state = known;
        return state == null ? null : state.effective();
    }

    /** The number up to which every broadcast has been applied. */
    long clock() {
        return sequence.complete();
    }

    /** When the record was last read. */
    long polledAt() {
        return polledAt;
    }

    /** A moment before which this node has missed no eviction. */
    long inStepAt() {
        return sequence.completeAt();
    }

    boolean isConfirmed() {
        return confirmed;
    }

    /** The most shards that any release is known to use. */
    int shards() {
        return shards.get();
    }

    boolean clear() {
        return exchange(record.clear(ownShards), false);
    }

    void heard(Broadcast broadcast) {
        if (!broadcast.sender().equals(redis.node())) {
            broadcast.keys().forEach(follower::heard);
        }
        if (!isOf(broadcast.generation()) && !join()) {
            follower.forgetAll(false);
        }
        applied(broadcast.sequence(), () -> isOf(broadcast.generation()) && redis.hearsPrimary());
    }

    /** Takes in the reply to this node's own announcement, and returns whether that was made. */
    boolean announced(List<String> texts, State state, int shardsRemoved) {
        texts.forEach(follower::announced);
        shards.accumulateAndGet(state.shards(), Math::max);
        if (state.shards() > shardsRemoved) {
            return false;
        }
        if (!isCurrent(state)) {
            join();
        }
        applied(state.sequence(), () -> isCurrent(state));
        return true;
    }

    Poll poll() {
        State before = known;
        return new Poll(record.read(), before, sequence.highest(), System.nanoTime());
    }

    /** Takes in a poll that has been run, and returns whether this node is now in step with the record. */
    @SuppressWarnings("ReferenceEquality") // the state is replaced only when the sequence restarts
    boolean polled(Poll poll) {
        Optional<State> reply = poll.call().result();
        State state = reply == null ? null : reply.orElse(null);
        if (state == null || !confirmed || !isCurrent(state) || state.shards() < ownShards) {
            return join();
        }
        if (state.sequence() < poll.highestBefore() && poll.before() == known) {
            // Redis has gone back in time, so deleted entries may be back as well.
            return clear();
        }
        shards.accumulateAndGet(state.shards(), Math::max);
        synchronized (sequence) {
            if (isCurrent(state)) {
                sequence.counted(state.sequence(), poll.sentAt());
            }
        }
        polledAt = System.nanoTime();
        return true;
    }

    void checkForGap() {
        // Under its monitor, so that the clock does not show the gap as closed before the drop.
        synchronized (sequence) {
            if (sequence.missedOne(System.nanoTime()) && hearsBroadcasts) {
                follower.forgetAll(true);
            }
        }
    }

    private boolean join() {
        return exchange(record.join(ownShards), true);
    }

    private boolean exchange(Call<State> call, boolean countsAsDrop) {
        lock.lock();
        try {
            long sentAt = System.nanoTime();
            State state = redis.run(call);
            if (state == null) {
                confirmed = false;
                return false;
            }
            if (!isCurrent(state)) {
                confirmed = false;
                // In one step, so that no number of the old generation is taken for one of the new.
                synchronized (sequence) {
                    sequence.restart(state.sequence());
                    follower.forgetAll(countsAsDrop && !wasJustCleared(state));
                    known = state;
                }
            }
            if (state.sequence() >= sequence.highest()) {
                sequence.counted(state.sequence(), sentAt);
            }
            shards.accumulateAndGet(state.shards(), Math::max);
            confirmed = true;
            return true;
        } finally {
            lock.unlock();
        }
    }

    private static boolean wasJustCleared(State state) {
        Long clearedAt = state.clearedAt();
        return clearedAt != null && System.nanoTime() - clearedAt < Sequence.GRACE.toNanos();
    }

    /** A replaced primary and its successor go on from the same number, so one's broadcast could hide the loss of the other's. */
    private void applied(long number, BooleanSupplier isOfThisRecord) {
        synchronized (sequence) {
            if (isOfThisRecord.getAsBoolean()) {
                sequence.applied(number);
            }
        }
    }

    private boolean isOf(long generation) {
        State state = known;
        return state != null && state.generation() == generation;
    }

    private boolean isCurrent(State reply) {
        State state = known;
        return state != null && state.effective() == reply.effective();
    }
}
