package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Lookup.Stage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Read}'s way through the {@link Gate}. While it queues it holds no lease, so other nodes can load its keys. */
final class Admission {
    private final Cache cache;
    private final Object owner;
    private final Nesting.@Nullable Frame caller;
    private final @Nullable Transaction joined;
    private Gate.@Nullable Place place;
    private boolean admitted;

    Admission(Cache cache, Object owner, Nesting.@Nullable Frame caller, @Nullable Transaction joined) {
        this.cache = cache;
        this.owner = owner;
        this.caller = caller;
        this.joined = joined;
    }

    /** Whether the loads ahead might be waiting for this caller: for its row locks, or for the load that it is part of. */
    boolean passesGate() {
        return (joined != null && joined.hasWritten())
                || (caller != null && cache.node.nesting.closesCycle(caller, cache));
    }

    boolean isQueued() {
        return place != null;
    }

    Wait waitForTurn() {
        return requireNonNull(place).waitForTurn();
    }

    /** Begins a round. If its turn has come, the queued keys look in the tiers again, which may hold them by now. */
    void review(List<Lookup> open, boolean givesUp) {
        if (place == null) {
            return;
        }
        admitted = place.isAdmitted();
        for (Lookup lookup : Lookup.at(Stage.QUEUED, open)) {
            if (lookup.flight != null && (lookup.flight.outcome() != null || !lookup.flight.isQueued())) {
                lookup.stage = Stage.WAITING;
            } else if (admitted) {
                lookup.stage = lookup.flight != null ? Stage.FETCHING : lookup.bypasses ? Stage.LOADING : Stage.NEW;
                if (lookup.flight != null) {
                    lookup.flight.relieveAt(
                            System.nanoTime() + 2 * cache.settings.lockWait().toNanos());
                }
            } else if (givesUp) {
                refuse(lookup, Outcome.Empty.RETRY);
            }
        }
    }

    /** Ends a round: returns the call of the method for the keys that are due, or queues or refuses them. */
    @Nullable
    Loading admit(Source source, List<Lookup> open) {
        List<Lookup> due = Lookup.at(Stage.LOADING, open);
        if (due.isEmpty()) {
            if (place != null && (admitted || Lookup.at(Stage.QUEUED, open).isEmpty())) {
                leave();
            }
            return null;
        }
        if (place == null) {
            place = cache.gate.tryEnter();
            admitted = place != null;
        }
        if (admitted) {
            Gate.Place taken = place;
            place = null;
            admitted = false;
            return new Loading(cache, source, due, owner, caller, taken);
        }
        if (passesGate()) {
            return new Loading(cache, source, due, owner, caller, null);
        }
        hold(due, source.hasFallback());
        return null;
    }

    void refuse(Lookup lookup, Outcome forWaiters) {
        if (lookup.leads()) {
            cache.flights.abort(lookup.key, lookup.flight(), forWaiters);
        }
        lookup.answer(Absent.REFUSED, cache.counters.refused);
        if (caller != null) {
            caller.taint();
        }
    }

    void leave() {
        if (place != null) {
            place.leave();
            place = null;
            admitted = false;
        }
    }

    private void hold(List<Lookup> due, boolean givesUp) {
        List<Load> loads =
                due.stream().map(lookup -> lookup.load).filter(Objects::nonNull).toList();
        Load.withdraw(cache, loads);
        for (Lookup lookup : due) {
            Load load = lookup.load;
            lookup.load = null;
            if (load != null && load.isRefresh()) {
                // Callers that have no value at all come first; this key has its old one.
                Load.abandon(cache, List.of(load), Outcome.Empty.RETRY);
                lookup.restart();
            } else {
                lookup.flight = load == null ? null : lookup.flight;
                lookup.stage = Stage.QUEUED;
            }
        }
        List<Lookup> queued = Lookup.at(Stage.QUEUED, due);
        if (place == null && !queued.isEmpty()) {
            place = cache.gate.enqueue(givesUp);
        }
        for (Lookup lookup : queued) {
            if (place == null) {
                refuse(lookup, Outcome.Empty.REFUSED);
            } else if (lookup.flight != null) {
                lookup.flight.queue();
            }
        }
    }
}
