package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Address;
import io.tieredcache.impl.redis.Envelope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One key of a {@link Read}, a {@link Renewal} or a {@link WarmUp}, and how far it has come. */
final class Lookup {
    final int position;
    final Object key;
    String text = "";
    Stage stage = Stage.NEW;

    /** Whether the cache must not answer it. */
    boolean bypasses;

    /** The flight that it waits on or leads. */
    @Nullable
    Flight flight;

    /** Whether it has waited long enough to take the lease from its holder. */
    boolean impatient;

    @Nullable
    Address address;

    long generation;

    /** An entry in Redis that it could not use. */
    @Nullable
    Envelope rejected;

    boolean takesBackup = true;

    /** Whether it was offered an entry in place of the lease, for the first time; if that is of no use, nobody is in its way. */
    boolean asksAgain;

    /** Its right to store, at {@link Stage#LOADING}; without one the result is the caller's alone. */
    @Nullable
    Load load;

    /** Whether what answered it is due for renewal, and whether that means a load. */
    boolean due;

    boolean old;

    /** The local entry that a renewal may replace. As long as that is there, no eviction has come. */
    @Nullable
    LocalEntry held;

    @Nullable
    Object result;

    @Nullable
    LongAdder counter;

    enum Stage {
        NEW,
        /** On another caller's flight. */
        WAITING,
        /** Leads a flight, and has yet to read Redis. */
        FETCHING,
        /** Leads a flight, and wants the lease. */
        CONTENDING,
        /** Waits at the gate, without a lease; as the leader of its flight, if it has one. */
        QUEUED,
        /** The method is to be called for it. */
        LOADING,
        DONE
    }

    Lookup(int position, Object key) {
        this.position = position;
        this.key = key;
    }

    Flight flight() {
        return requireNonNull(flight);
    }

    Address address() {
        return requireNonNull(address);
    }

    boolean leads() {
        return stage == Stage.FETCHING || stage == Stage.CONTENDING || (stage == Stage.QUEUED && flight != null);
    }

    /** Takes what the answer is counted in; null for nothing. */
    void answer(Object value, @Nullable LongAdder countedIn) {
        result = value;
        counter = countedIn;
        stage = Stage.DONE;
    }

    void restart() {
        stage = Stage.NEW;
        result = null;
        counter = null;
    }

    static List<Lookup> at(Stage stage, List<Lookup> lookups) {
        List<Lookup> found = List.of();
        for (int i = 0; i < lookups.size(); i++) {
            if (lookups.get(i).stage == stage) {
                found = found.isEmpty() ? new ArrayList<>(lookups.size() - i) : found;
                found.add(lookups.get(i));
            }
        }
        return found;
    }

    static int[] positions(List<Lookup> lookups) {
        int[] positions = new int[lookups.size()];
        Arrays.setAll(positions, i -> lookups.get(i).position);
        return positions;
    }
}
