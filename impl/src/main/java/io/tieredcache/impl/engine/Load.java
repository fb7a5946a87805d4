package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.value.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One key's value on its way from the method into the tiers: Redis under the lease, then Caffeine under the flight or, for
 * a refresh, in place of the entry that it renews.
 */
final class Load {
    final Object key;
    final @Nullable Transaction transaction;
    /** Null for a refresh, which nobody waits for. */
    private final @Nullable Flight flight;

    private final Renewal.@Nullable Claim refresh;
    /** Null without Redis. */
    private final @Nullable Lease lease;

    private final Tagger.@Nullable Pending pendingTags;
    private final long readAt;
    private final long evictedAt;
    private @Nullable Snapshot value;
    private Content content = Content.NONE;
    private EntryTags tags = EntryTags.NONE;
    private @Nullable Call<Boolean> store;
    private boolean published;

    /** What the right to store rests on: a flight or a refresh's claim, and with Redis a lease. */
    record Footing(
            @Nullable Flight flight,
            Renewal.@Nullable Claim refresh,
            @Nullable Lease lease) {}

    Load(
            Object key,
            Footing footing,
            long evictedAt,
            @Nullable Transaction transaction,
            Tagger.@Nullable Pending pendingTags) {
        this.key = key;
        this.flight = footing.flight();
        this.refresh = footing.refresh();
        this.lease = footing.lease();
        // The earliest moment whose data the method can see.
        this.readAt = transaction == null ? System.nanoTime() : transaction.beganAt();
        this.evictedAt = evictedAt;
        this.transaction = transaction;
        this.pendingTags = pendingTags;
    }

    /** Takes the method's result; null for one that no other caller may have. */
    void take(@Nullable Snapshot result, Cache cache) {
        EntryTags found =
                result == null || pendingTags == null ? EntryTags.NONE : pendingTags.with(cache.values.view(result));
        if (result != null && found != null) {
            value = result;
            tags = found;
            content = cache.values.content(result, found);
        }
    }

    boolean isRefresh() {
        return refresh != null;
    }

    boolean isShareable() {
        return value != null;
    }

    /** Whether all that is left is to store a value of at most that size in Redis, for a flight. */
    boolean storesAtMost(int bytes) {
        return flight != null && lease != null && content.lifeMillis() > 0 && content.payload().length <= bytes;
    }

    boolean isPublished() {
        return published;
    }

    /** The result, unless an eviction has come since. */
    @Nullable
    Snapshot currentValue(Cache cache) {
        return flight != null && cache.flights.isAttached(key, flight) && !cache.wasTagEvicted(tags, readAt)
                ? value
                : null;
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

    /** Gives the leases up, and leaves the flights to their leader. */
    static void withdraw(Cache cache, List<Load> loads) {
        cache.send(loads.stream()
                .map(load -> load.lease)
                .filter(Objects::nonNull)
                .map(Lease::release)
                .toList());
    }

    static void abandon(Cache cache, List<Load> loads, Outcome outcome) {
        withdraw(cache, loads.stream().filter(load -> !load.isRefresh()).toList());
        for (Load load : loads) {
            if (load.flight != null) {
                cache.flights.abort(load.key, load.flight, outcome);
            } else if (load.refresh != null) {
                load.refresh.failed();
            }
        }
    }

    private void prepare(Cache cache, long now, List<Call<Boolean>> calls) {
        long lastEviction = cache.tagger == null ? evictedAt : cache.tagger.tags.lastEviction(tags, evictedAt);
        long doubtEndsAt = lastEviction + cache.settings.secondEvictDelay().toNanos();
        if (readAt - doubtEndsAt < 0) {
            // The delayed second delete, without a timer: a lagging database replica may have given the old row.
            content = content.cutTo(Math.max(0, TimeUnit.NANOSECONDS.toMillis(doubtEndsAt - now)));
        }
        Remote remote = cache.remote;
        if (lease != null && remote != null && !cache.isEvictionQueued(key) && !cache.wasTagEvicted(tags, readAt)) {
            store = remote.entries.store(lease.permit, content);
            calls.add(store);
        }
    }

    private void land(Cache cache, long sentAt, List<Call<Boolean>> releases) {
        published = true;
        Boolean reply = store == null ? null : store.result();
        boolean stored = Boolean.TRUE.equals(reply);
        boolean refused = Boolean.FALSE.equals(reply) || cache.wasTagEvicted(tags, readAt);
        if (lease != null && reply == null) {
            releases.add(lease.release());
        } else if (lease != null) {
            lease.drop();
        }
        // Without Redis's word, another node may have evicted the key at any time since the method read it.
        Remote remote = cache.remote;
        long validAt = remote == null ? sentAt : stored ? Markers.later(readAt, remote.validAt(sentAt)) : readAt;
        long revision = lease == null ? 0 : lease.permit.revision();
        LocalEntry entry = value == null || refused || (cache.verifiesHits && !stored)
                ? null
                : cache.values.localEntry(
                        key, new Entry(value, validAt, sentAt, content.lifeMillis(), 0, revision, tags, readAt));
        if (refresh != null) {
            cache.counters.refreshes.increment();
            refresh.renewed(entry);
        } else if (value == null) {
            cache.flights.abort(key, requireNonNull(flight), Outcome.Empty.PRIVATE);
        } else {
            boolean attached = cache.flights.land(key, requireNonNull(flight), entry);
            refused |= (!attached && !stored) || cache.wasTagEvicted(tags, readAt);
            // An accepted store does not show that no clear came before it, so only readAt is certain.
            flight.end(new Outcome.Served(value, readAt, attached && !refused, false, cache.counters.misses));
        }
        if (refused) {
            cache.counters.refusedStores.increment();
        }
    }
}
