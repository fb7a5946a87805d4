package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Envelope;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One attempt to bring due entries up to date: from Redis if it has newer ones, and else by winning the right to load. */
final class Renewal {
    private static final long POLL_NANOS = Duration.ofMillis(5).toNanos();

    final CompletableFuture<?> done = new CompletableFuture<>();
    /** Until then, callers would rather wait for it than take the old value. */
    final long softDeadline;

    private final Cache cache;
    private final Map<Object, Claim> claims = new LinkedHashMap<>();

    enum State {
        OPEN,
        /** It is to be loaded. */
        GRANTED,
        LOADING,
        RENEWED,
        FAILED
    }

    /** One key of it. */
    final class Claim {
        final Lookup lookup;
        volatile State state = State.OPEN;

        @Nullable
        Lease lease;

        private Claim(Lookup due) {
            lookup = new Lookup(due.position, due.key);
            lookup.text = due.text;
            lookup.old = due.old;
            lookup.held = due.held;
            lookup.takesBackup = false;
        }

        /** Takes the new local entry; null if there is none to be had, so that the old one just goes. */
        void renewed(@Nullable LocalEntry fresh) {
            LocalEntry held = lookup.held;
            boolean replaced = fresh != null && held != null && cache.local.replace(lookup.key, held, fresh);
            // An entry that is not due has come since, from a put, a load or an earlier renewal.
            if (!replaced && cache.local.get(lookup.key) instanceof WatchedEntry present && present.isDue()) {
                cache.local.remove(lookup.key);
            }
            state = State.RENEWED;
        }

        void failed() {
            state = State.FAILED;
            cache.counters.refreshFailures.increment();
            if (lease != null) {
                // Kept for a while, the lease spaces out the attempts of all nodes. But callers that no longer
                // find an old value must not wait for it.
                long pause = cache.settings.lockTimeout().toMillis();
                if (cache.settings.backupTtl().isZero()) {
                    Envelope old = lookup.rejected;
                    pause = old == null ? 0 : Math.min(pause, old.lifeMillis());
                }
                lease.releaseAt(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
    }

    Renewal(Cache cache) {
        this.cache = cache;
        this.softDeadline =
                System.nanoTime() + cache.settings.refresh().softTimeout().toNanos();
    }

    void add(Lookup due) {
        claims.put(due.key, new Claim(due));
    }

    List<Lookup> lookups() {
        return lookupsIn(State.OPEN);
    }

    /** Takes what Redis has that is not old. */
    void fetch() {
        Fetch fetch = Fetch.of(cache);
        List<Lookup> usable = fetch == null ? List.of() : fetch.usable(lookups());
        if (fetch != null && !usable.isEmpty()) {
            @Nullable Envelope[] found = fetch.readOriginals(usable, false, this::adopt);
            for (int i = 0; i < found.length; i++) {
                usable.get(i).rejected = found[i];
            }
        }
    }

    /** Asks Redis, and returns whether any key is to be loaded. */
    boolean consult() {
        fetch();
        Fetch fetch = Fetch.of(cache);
        List<Lookup> old = lookups().stream().filter(lookup -> lookup.old).toList();
        if (fetch == null) {
            old.forEach(lookup -> consider(lookup, new Fetch.Bid(null, null, false)));
        } else {
            fetch.acquire(old, this::consider);
        }
        return hasUntaken();
    }

    /** Watches, for the callers that wait, for the refresh that another node runs. Returns as {@link #consult} does. */
    boolean consultUntilSoftDeadline() {
        boolean granted = consult();
        while (!granted
                && lookups().stream().anyMatch(lookup -> lookup.old)
                && softDeadline - System.nanoTime() > POLL_NANOS
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(POLL_NANOS);
            granted = consult();
        }
        return granted;
    }

    boolean wants(Object key) {
        Claim claim = claims.get(key);
        return claim != null && claim.state == State.GRANTED;
    }

    /** Hands out, once, the right to load the key. */
    @Nullable
    Claim take(Object key) {
        Claim claim = wants(key) ? claims.get(key) : null;
        if (claim != null) {
            claim.state = State.LOADING;
        }
        return claim;
    }

    boolean hasUntaken() {
        return !lookupsIn(State.GRANTED).isEmpty();
    }

    void end() {
        try {
            cache.send(claims.values().stream()
                    .filter(claim -> claim.state == State.GRANTED)
                    .map(claim -> claim.lease)
                    .filter(Objects::nonNull)
                    .map(Lease::release)
                    .toList());
        } finally {
            claims.forEach((key, claim) -> cache.renewals.ended(this, key, claim.state));
            done.complete(null);
        }
    }

    private void consider(Lookup lookup, Fetch.Bid bid) {
        Entry entry = bid.entry();
        Claim claim = claimOf(lookup);
        if (entry != null) {
            adopt(lookup, entry);
        } else if (bid.lease() != null) {
            claim.lease = bid.lease();
            claim.state = State.GRANTED;
        } else if (!bid.reached() && lookup.held != null) {
            // Without Redis the entry alone shows whether it has been renewed or evicted since the caller saw it.
            claim.state = cache.local.get(lookup.key) == lookup.held ? State.GRANTED : State.RENEWED;
        }
    }

    private void adopt(Lookup lookup, Entry entry) {
        lookup.old = entry.isOld(cache.settings);
        if (!lookup.old) {
            claimOf(lookup).renewed(cache.values.localEntry(lookup.key, entry));
        }
    }

    private Claim claimOf(Lookup lookup) {
        return requireNonNull(claims.get(lookup.key));
    }

    private List<Lookup> lookupsIn(State state) {
        return claims.values().stream()
                .filter(claim -> claim.state == state)
                .map(claim -> claim.lookup)
                .toList();
    }
}
