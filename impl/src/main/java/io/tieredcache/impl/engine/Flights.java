package io.tieredcache.impl.engine;

import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.local.LocalTier;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The flights in progress, which are the only permit to fill the local tier.
 *
 * <p>A flight is registered before it reads anything, and fills in one step with checking that it is still registered.
 * An eviction detaches the flight and then removes the entry. So a fill either comes first and is removed, or is refused.
 */
final class Flights {
    private final ConcurrentMap<Object, Flight> flights = new ConcurrentHashMap<>();
    private final LocalTier local;
    private final Markers markers;

    Flights(LocalTier local, Markers markers) {
        this.local = local;
        this.markers = markers;
    }

    /** Registers the flight, or returns the one that is in its place. */
    Flight board(Object key, Flight fresh) {
        Flight existing = flights.putIfAbsent(key, fresh);
        return existing == null ? fresh : existing;
    }

    /** Evicts locally, with a flight ready to bring the new value. */
    void supersede(Object key, Flight fresh) {
        flights.put(key, fresh);
        local.remove(key);
    }

    boolean isAttached(Object key, Flight flight) {
        return flights.get(key) == flight;
    }

    /** Takes the flight off the register and fills; returns false, and does neither, if it was detached. */
    boolean land(Object key, Flight flight, @Nullable LocalEntry entry) {
        if (entry == null) {
            return flights.remove(key, flight);
        }
        boolean[] attached = {false};
        flights.computeIfPresent(key, (same, registered) -> {
            if (registered != flight) {
                return registered;
            }
            local.put(key, entry);
            attached[0] = true;
            return null;
        });
        return attached[0];
    }

    /** Ends the flight without a fill. */
    void abort(Object key, Flight flight, Outcome outcome) {
        flights.remove(key, flight);
        flight.end(outcome);
    }

    void evict(Object key) {
        markers.mark(key);
        flights.remove(key);
        local.remove(key);
    }

    void evictAll() {
        markers.markAll(System.nanoTime());
        detachAll();
    }

    /** Empties the local tier, though no value has changed. */
    void detachAll() {
        flights.clear();
        local.clear();
    }
}
