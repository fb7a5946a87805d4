package io.tieredcache.impl.engine;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.value.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One key's value on its way from the method into the tiers: Redis under the lease, then Caffeine under the flight. */
final class Load {
    final Object key;
    final @Nullable Transaction transaction;

    /** Null for a refresh, which nobody waits for. */
    private final @Nullable Flight flight;

    /** Null without Redis. */
    private final @Nullable Lease lease;

    private final long readAt;
    private final long evictedAt;

    private @Nullable Snapshot value;
    private Content content = Content.NONE;
    private @Nullable Call<Boolean> store;
    private boolean published;

    /** Takes the earliest moment whose data the method can see, and that of the key's last eviction. */
    Load(
            Object key,
            @Nullable Flight flight,
            @Nullable Lease lease,
            long readAt,
            long evictedAt,
            @Nullable Transaction transaction) {
        this.key = key;
        this.flight = flight;
        this.lease = lease;
        this.readAt = readAt;
        this.evictedAt = evictedAt;
        this.transaction = transaction;
    }

    /** Takes the method's result; null for one that no other caller may have. */
    void take(@Nullable Snapshot result, Cache cache) {
        value = result;
        content = result == null ? Content.NONE : cache.values.content(result);
    }

    boolean isRefresh() {
        return flight == null;
    }

    boolean isShareable() {
        return value != null;
    }

    boolean isPublished() {
        return published;
    }

    /** The result, unless an eviction has come since. */
    @Nullable
    Snapshot currentValue(Cache cache) {
        return flight != null && cache.flights.isAttached(key, flight) ? value : null;
    }

    /** Lets others load for themselves from that moment on. This load can still be published. */
    void holdOthersUntil(long moment) {
        if (flight != null) {
            flight.park(moment);
            if (lease != null) {
                lease.openAt(moment);
            }
        }
    }

    static void publish(Cache cache, List<Load> loads) {
        long now = System.nanoTime();
        List<Call<Boolean>> calls = new ArrayList<>();
        loads.forEach(load -> load.prepare(cache, now, calls));
        cache.send(calls);
        List<Call<Boolean>> releases = new ArrayList<>(0);
        loads.forEach(load -> load.land(cache, now, releases));
        cache.send(releases);
    }

    static void abandon(Cache cache, List<Load> loads, Outcome outcome) {
        List<Call<Boolean>> releases = new ArrayList<>();
        for (Load load : loads) {
            if (load.lease != null && load.isRefresh()) {
                // Left to lapse, the lease spaces out the attempts while callers get the backup.
                load.lease.drop();
            } else if (load.lease != null) {
                releases.add(load.lease.release());
            }
        }
        cache.send(releases);
        for (Load load : loads) {
            if (load.flight != null) {
                cache.flights.abort(load.key, load.flight, outcome);
            }
        }
    }

    private void prepare(Cache cache, long now, List<Call<Boolean>> calls) {
        long doubtEndsAt = evictedAt + cache.settings.secondEvictDelay().toNanos();
        if (readAt - doubtEndsAt < 0) {
            // The delayed second delete, without a timer: a lagging database replica may have given the old row.
            long left = Math.max(0, TimeUnit.NANOSECONDS.toMillis(doubtEndsAt - now));
            content = new Content(content.payload(), Math.min(content.lifeMillis(), left), 0);
        }
        Remote remote = cache.remote;
        if (lease != null && remote != null && !cache.isEvictionQueued(key)) {
            store = remote.entries.store(lease.permit, content);
            calls.add(store);
        }
    }

    private void land(Cache cache, long sentAt, List<Call<Boolean>> releases) {
        published = true;
        Boolean reply = store == null ? null : store.result();
        boolean stored = Boolean.TRUE.equals(reply);
        boolean refused = Boolean.FALSE.equals(reply);
        if (lease != null && reply == null) {
            releases.add(lease.release());
        } else if (lease != null) {
            lease.drop();
        }
        if (flight == null) {
            cache.local.remove(key);
        } else if (value == null) {
            cache.flights.abort(key, flight, Outcome.Empty.PRIVATE);
        } else {
            // Without Redis's word, another node may have evicted the key at any time since the method read it.
            long validAt = stored || cache.remote == null ? sentAt : readAt;
            LocalEntry entry = refused || (cache.verifiesHits && !stored)
                    ? null
                    : cache.values.localEntry(
                            key,
                            value,
                            validAt,
                            sentAt,
                            content.lifeMillis(),
                            lease == null ? 0 : lease.permit.revision());
            boolean attached = cache.flights.land(key, flight, entry);
            refused |= !attached && !stored;
            // An accepted store does not show that no clear came before it, so only readAt is certain.
            flight.end(new Outcome.Served(value, readAt, attached && !refused, cache.counters.misses));
        }
        if (refused) {
            cache.counters.refusedStores.increment();
        }
    }
}
