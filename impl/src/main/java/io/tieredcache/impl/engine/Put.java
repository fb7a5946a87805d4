package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.redis.Permit;
import io.tieredcache.impl.value.Snapshot;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One write-through. It reserves the key before the write runs, and any other put or eviction voids the reservation. With
 * a void one the order of the writes is unknown, so the put ends as an eviction.
 *
 * <p>An asynchronous write can't wait for Redis ahead. It reserves when it has ended, and counts as void if the key's
 * marker shows any eviction or put since it began.
 */
public final class Put {
    private final Cache cache;
    private final Object key;
    private final @Nullable Transaction transaction;
    private final long begunAt = System.nanoTime();
    private final boolean reservesLate;
    private final @Nullable Long generation;
    private final Tagger.@Nullable Pending pendingTags;
    private @Nullable Permit reservation;
    private boolean mayStore;
    private @Nullable Object entities;
    private @Nullable Snapshot value;

    Put(Cache cache, Object key, Supplier<@Nullable Object[]> keyParts, boolean reservesLate) {
        this.cache = cache;
        this.key = key;
        this.reservesLate = reservesLate;
        this.transaction = cache.node.transactions.join();
        if (transaction != null) {
            transaction.evict(cache, key);
        }
        Remote remote = cache.remote;
        this.generation = remote == null ? null : reservesLate ? remote.knownGeneration() : remote.generation();
        this.pendingTags = cache.tagger == null ? null : cache.tagger.begin(keyParts);
        if (!reservesLate) {
            reserve();
            // A result that was built on an old snapshot could undo another's write to other columns.
            mayStore &= transaction == null || transaction.beganAfter(cache.lastEviction(key, reservation), cache);
        }
    }

    /** Takes the write's result: a value or an {@link Absent}. */
    public void complete(Object result) {
        if (reservesLate) {
            completeLate(result);
            return;
        }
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

    /** Whether a stage belongs to its caller's transaction is unknown, so such a write only evicts. */
    private void completeLate(Object result) {
        if (transaction == null) {
            reserve();
        }
        if (mayStore
                && begunAt - cache.lastEviction(key, reservation) > 0
                && System.nanoTime() - begunAt < cache.settings.markerLife().toNanos()) {
            value = cache.values.snapshot(result);
        }
        apply();
    }

    void apply() {
        Snapshot stored = entities != null && mayStore ? cache.values.snapshot(entities) : value;
        EntryTags tags =
                stored == null || pendingTags == null ? EntryTags.NONE : pendingTags.with(cache.values.view(stored));
        if (stored == null || tags == null || cache.wasTagEvicted(tags, readAt())) {
            cache.evictNow(List.of(key));
            return;
        }
        Content content = cache.values.content(stored, tags);
        long now = System.nanoTime();
        Flight flight = new Flight(
                Thread.currentThread(), now + cache.settings.lockWait().toNanos());
        cache.mayExist(cache.keys.text(key));
        cache.flights.supersede(key, flight);
        try {
            if (cache.markers.mark(key) - begunAt >= 0) {
                cache.evictNow(List.of(key));
            } else if (writeToRedis(content)) {
                long revision = reservation == null ? 0 : reservation.revision();
                land(flight, new Entry(stored, now, now, content.lifeMillis(), 0, revision, tags, readAt()));
            } else {
                cache.counters.evictions.increment();
                cache.flights.evict(key);
            }
        } finally {
            cache.flights.abort(key, flight, Outcome.Empty.RETRY);
        }
    }

    private void land(Flight flight, Entry entry) {
        cache.counters.puts.increment();
        // Replicas can be trusted with the key only from here on.
        cache.markers.mark(key);
        if (cache.flights.land(key, flight, cache.values.localEntry(key, entry))) {
            boolean current = !cache.wasTagEvicted(entry.tags(), entry.tagsAt());
            flight.end(new Outcome.Served(entry.value(), entry.tagsAt(), current, false, cache.counters.localHits));
        } else {
            cache.flights.evict(key);
        }
    }

    private long readAt() {
        return transaction == null ? begunAt : transaction.beganAt();
    }

    private boolean writeToRedis(Content content) {
        Remote remote = cache.remote;
        return remote == null
                || (reservation != null
                        && remote.evictor.replace(cache.keys.text(key), remote.entries.replace(reservation, content)));
    }

    private void reserve() {
        Remote remote = cache.remote;
        CacheSettings settings = cache.settings;
        if (remote != null
                && generation != null
                && settings.enabled()
                && settings.remoteEnabled()
                && !cache.isEvictionQueued(key)) {
            reservation =
                    remote.redis.run(remote.entries.reserve(remote.names.entry(cache.keys.text(key)), generation));
        }
        mayStore = settings.enabled() && (remote == null || reservation != null);
    }
}
