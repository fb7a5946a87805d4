package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.redis.Address;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One key of a {@link Read}, and how far it has come. */
final class Lookup {
    final int position;
    final Object key;
    Stage stage = Stage.NEW;

    /** The flight that it waits on or leads. */
    @Nullable
    Flight flight;

    /** Whether it has waited long enough to take the lease from its holder. */
    boolean impatient;

    String text = "";

    @Nullable
    Address address;

    long generation;

    /** The digest of an entry in Redis that it could not use. */
    String rejected = "";

    /** Its right to store, at {@link Stage#LOADING}; without one the result is the caller's alone. */
    @Nullable
    Load load;

    @Nullable
    Object result;

    enum Stage {
        NEW,
        /** On another caller's flight. */
        WAITING,
        /** Leads a flight, and has yet to read Redis. */
        FETCHING,
        /** Leads a flight, and wants the lease. */
        CONTENDING,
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
        return stage == Stage.FETCHING || stage == Stage.CONTENDING;
    }

    void answer(Object value, LongAdder counter) {
        counter.increment();
        result = value;
        stage = Stage.DONE;
    }
}
