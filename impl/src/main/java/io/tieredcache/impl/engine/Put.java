package io.tieredcache.impl.engine;

import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.redis.Permit;
import io.tieredcache.impl.value.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One write-through. It reserves the key before the write runs, and any other put or eviction voids the reservation. With
 * a void one the order of the writes is unknown, so the put ends as an eviction.
 */
public final class Put {
    private final Cache cache;
    private final Object key;
    private final @Nullable Transaction transaction;
    private final long begunAt = System.nanoTime();
    private final @Nullable Permit reservation;
    private final boolean mayStore;

    private @Nullable Object entities;
    private @Nullable Snapshot value;

    Put(Cache cache, Object key) {
        this.cache = cache;
        this.key = key;
        this.transaction = cache.node.transactions.join();
        if (transaction != null) {
            transaction.evict(cache, key);
        }
        this.reservation = reserve(cache, key);
        // A result that was built on an old snapshot could undo another's write to other columns.
        this.mayStore = cache.settings.enabled()
                && (cache.remote == null || reservation != null)
                && (transaction == null || transaction.beganAfter(cache.lastEviction(key, reservation), cache));
    }

    /** Takes the write's result: a value or an {@link Absent}. */
    public void complete(Object result) {
        if (transaction != null && cache.values.holdEntities()) {
            // The commit's flush may still change them: versions, generated columns.
            entities = result;
        } else if (mayStore) {
            value = cache.values.snapshot(result);
        }
        if (transaction == null) {
            apply();
        } else if (!transaction.put(cache, key, this)) {
            cache.evictNow(List.of(key));
        }
    }

    void apply() {
        Snapshot stored = entities != null && mayStore ? cache.values.snapshot(entities) : value;
        if (stored == null) {
            cache.evictNow(List.of(key));
            return;
        }
        Content content = cache.values.content(stored);
        long now = System.nanoTime();
        Flight flight = new Flight(now + cache.settings.lockWait().toNanos());
        cache.flights.supersede(key, flight);
        try {
            if (cache.markers.mark(key) - begunAt >= 0) {
                cache.evictNow(List.of(key));
            } else if (writeToRedis(content)) {
                cache.counters.puts.increment();
                long revision = reservation == null ? 0 : reservation.revision();
                LocalEntry entry = cache.values.localEntry(key, stored, now, now, content.lifeMillis(), revision);
                // Replicas can be trusted with the key only from here on.
                cache.markers.mark(key);
                if (cache.flights.land(key, flight, entry)) {
                    flight.end(new Outcome.Served(stored, begunAt, true, cache.counters.localHits));
                } else {
                    cache.flights.evict(key);
                }
            } else {
                cache.counters.evictions.increment();
                cache.flights.evict(key);
            }
        } finally {
            cache.flights.abort(key, flight, Outcome.Empty.RETRY);
        }
    }

    private boolean writeToRedis(Content content) {
        Remote remote = cache.remote;
        return remote == null
                || (reservation != null && remote.evictor.replace(cache.keys.text(key), reservation, content));
    }

    private static @Nullable Permit reserve(Cache cache, Object key) {
        Remote remote = cache.remote;
        if (remote == null
                || !cache.settings.enabled()
                || !cache.settings.remoteEnabled()
                || cache.isEvictionQueued(key)) {
            return null;
        }
        Long generation = remote.control.generation();
        return generation == null
                ? null
                : remote.redis.run(remote.entries.reserve(remote.names.entry(cache.keys.text(key)), generation));
    }
}
