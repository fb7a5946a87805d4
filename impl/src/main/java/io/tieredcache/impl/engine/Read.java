package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.engine.Lookup.Stage;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Entries.Offer;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.redis.Permit;
import io.tieredcache.impl.value.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The read path of one call that the local tier could not answer outright.
 *
 * <p>It works in rounds. In each, every key moves on as far as it can without waiting, and the method is called for those
 * that hold a lease. Only a round that loads nothing pauses, so a call never waits while it holds a lease that others wait
 * for. After {@code lock-wait} one caller per node loads in spite of the holder; after twice that, each calls the method.
 */
final class Read {
    private static final long SHORTEST_PAUSE = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofMillis(50).toNanos();

    private final Cache cache;
    private final Source source;
    private final List<Lookup> lookups;
    private final @Nullable Fetch fetch;
    private final Loading loading;
    private final long arrival = System.nanoTime();
    private final long lockWait;
    private final @Nullable Transaction joined;

    Read(Cache cache, List<?> keys, Source source) {
        this.cache = cache;
        this.source = source;
        this.lookups = new ArrayList<>(keys.size());
        keys.forEach(key -> lookups.add(new Lookup(lookups.size(), key)));
        this.fetch = cache.remote != null && cache.settings.remoteEnabled() ? new Fetch(cache, cache.remote) : null;
        this.loading = new Loading(cache, source);
        this.lockWait = cache.settings.lockWait().toNanos();
        this.joined = cache.node.transactions.joined();
    }

    Object[] run() throws Exception {
        try {
            lookups.forEach(this::divert);
            List<Lookup> open = new ArrayList<>(lookups);
            while (!open.isEmpty()) {
                boolean loaded = round(open);
                open.removeIf(lookup -> lookup.stage == Stage.DONE);
                if (!loaded && !open.isEmpty()) {
                    pause(open);
                }
            }
        } finally {
            abandon();
        }
        Object[] results = new Object[lookups.size()];
        lookups.forEach(lookup -> results[lookup.position] = requireNonNull(lookup.result));
        return results;
    }

    /** Sends the keys that must not be read from the cache straight to the method. */
    private void divert(Lookup lookup) {
        try {
            lookup.text = cache.keys.text(lookup.key);
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            lookup.stage = Stage.LOADING;
            return;
        }
        Lease refreshLease = cache.node.refreshes.claim(cache, lookup.key);
        if (refreshLease != null) {
            lookup.stage = Stage.LOADING;
            lookup.load = loading.permitted(lookup, null, refreshLease);
        } else if (!cache.settings.enabled() || (joined != null && joined.wrote(cache, lookup.key))) {
            lookup.stage = Stage.LOADING;
        }
    }

    /** Returns whether it called the method. */
    private boolean round(List<Lookup> open) throws Exception {
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.WAITING) {
                follow(lookup);
            }
        }
        if (cache.verifiesHits && fetch != null) {
            fetch.verify(at(Stage.NEW, open));
        }
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.NEW) {
                board(lookup);
            }
        }
        if (fetch != null) {
            fetch.read(at(Stage.FETCHING, open));
        }
        contend(open);
        List<Lookup> due = at(Stage.LOADING, open);
        if (!due.isEmpty()) {
            loading.run(due);
        }
        return !due.isEmpty();
    }

    private void board(Lookup lookup) {
        if (answerLocally(lookup)) {
            return;
        }
        Snapshot own = joined == null ? null : joined.loaded(cache, lookup.key);
        if (own != null && !cache.verifiesHits) {
            lookup.answer(cache.values.view(own.value(), own.immutable()), cache.counters.localHits);
            return;
        }
        Flight fresh = new Flight(System.nanoTime() + 2 * lockWait);
        Flight flight = cache.flights.board(lookup.key, fresh);
        lookup.flight = flight;
        if (flight == fresh) {
            lookup.stage = Stage.FETCHING;
            // Another flight may have landed since the first look.
            if (answerLocally(lookup)) {
                cache.flights.abort(lookup.key, flight, Outcome.Empty.RETRY);
            }
        } else {
            lookup.stage = own != null || flight.isLedByThisThread() ? Stage.LOADING : Stage.WAITING;
        }
    }

    private boolean answerLocally(Lookup lookup) {
        LocalEntry entry = cache.verifiesHits ? null : cache.local.get(lookup.key);
        if (entry != null) {
            lookup.answer(cache.values.view(entry.value(), entry.immutable()), cache.counters.localHits);
        }
        return entry != null;
    }

    private void follow(Lookup lookup) throws Exception {
        Flight flight = lookup.flight();
        Outcome outcome = flight.outcome();
        if (outcome instanceof Outcome.Served served
                && (served.validAt() - arrival >= 0 || (served.current() && !cache.verifiesHits))) {
            lookup.answer(
                    cache.values.view(served.value().value(), served.value().immutable()), served.counter());
        } else if (outcome instanceof Outcome.Failed failed
                && (failed.cause() instanceof RuntimeException
                        || failed.origin().equals(source.origin()))) {
            cache.counters.misses.increment();
            throw failed.cause();
        } else if (outcome == Outcome.Empty.PRIVATE || patienceLeft() <= 0) {
            lookup.stage = Stage.LOADING;
        } else if (outcome != null) {
            lookup.stage = Stage.NEW;
        } else {
            boolean parked = flight.isParked();
            if (flight.tryRelieve(System.nanoTime() + lockWait)) {
                lookup.impatient = !parked;
                lookup.stage = Stage.FETCHING;
                if (!cache.flights.isAttached(lookup.key, flight)) {
                    flight.end(Outcome.Empty.RETRY);
                    lookup.stage = Stage.NEW;
                }
            }
        }
    }

    private void contend(List<Lookup> open) {
        List<Lookup> contenders = new ArrayList<>();
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.FETCHING) {
                // Redis can't be used for it.
                lead(lookup, null);
            } else if (lookup.stage == Stage.CONTENDING) {
                lookup.impatient |= System.nanoTime() - arrival >= lockWait;
                contenders.add(lookup);
            }
        }
        if (fetch != null && !contenders.isEmpty()) {
            long sentAt = System.nanoTime();
            List<@Nullable Offer> offers = fetch.acquire(contenders);
            for (int i = 0; i < contenders.size(); i++) {
                consider(contenders.get(i), offers.get(i), sentAt, fetch);
            }
        }
    }

    private void consider(Lookup lookup, @Nullable Offer offer, long sentAt, Fetch from) {
        if (offer == null) {
            lead(lookup, null);
            return;
        }
        Envelope entry = offer.entry();
        Envelope backup = offer.backup();
        Permit permit = offer.lease();
        Lease lease = permit == null ? null : from.hold(permit);
        if (entry != null && from.serve(lookup, entry, sentAt)) {
            return;
        }
        Snapshot old = backup == null ? null : from.serveBackup(lookup, backup, sentAt);
        if (old != null) {
            if (lease != null && !cache.node.refreshes.start(cache, lookup.key, lease, source)) {
                lookup.load = loading.permitted(lookup, null, lease);
            }
            if (lookup.load != null) {
                cache.counters.misses.increment();
                lookup.stage = Stage.LOADING;
            } else {
                lookup.answer(cache.values.view(old.value(), old.immutable()), cache.counters.backupHits);
            }
        } else if (lease != null) {
            lead(lookup, lease);
        } else if (patienceLeft() <= 0) {
            cache.flights.abort(lookup.key, lookup.flight(), Outcome.Empty.RETRY);
            lookup.stage = Stage.LOADING;
        }
    }

    private void lead(Lookup lookup, @Nullable Lease lease) {
        Flight flight = lookup.flight();
        lookup.load = loading.permitted(lookup, flight, lease);
        lookup.stage = Stage.LOADING;
        if (lookup.load == null) {
            cache.flights.abort(lookup.key, flight, Outcome.Empty.RETRY);
        } else {
            flight.relieveAt(System.nanoTime() + lockWait);
        }
    }

    /** A transaction that has written holds locks, which the load that it would wait for may need. */
    private long patienceLeft() {
        long patience = joined != null && joined.hasWritten() ? Transaction.GRACE.toNanos() : 2 * lockWait;
        return arrival + patience - System.nanoTime();
    }

    private void pause(List<Lookup> open) {
        long nanos = patienceLeft();
        Flight awaited = null;
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.WAITING) {
                awaited = lookup.flight();
            } else {
                // Polling adds a sixteenth to the wait so far, at most.
                long poll = Math.max(SHORTEST_PAUSE, Math.min(LONGEST_PAUSE, (System.nanoTime() - arrival) / 16));
                nanos = lookup.stage == Stage.NEW ? 0 : Math.min(nanos, poll);
            }
        }
        try {
            if (awaited != null) {
                awaited.await(nanos);
            } else {
                LockSupport.parkNanos(nanos);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException(
                    "Interrupted while waiting for another caller's load of cache " + cache.name());
        }
    }

    /** Whatever ends the call, it leaves no flight or lease behind for others to wait on. */
    private void abandon() {
        for (Lookup lookup : lookups) {
            if (lookup.leads()) {
                cache.flights.abort(lookup.key, lookup.flight(), Outcome.Empty.RETRY);
            } else if (lookup.load != null) {
                Load.abandon(cache, List.of(lookup.load), Outcome.Empty.RETRY);
            }
        }
    }

    private static List<Lookup> at(Stage stage, List<Lookup> lookups) {
        List<Lookup> found = new ArrayList<>();
        for (Lookup lookup : lookups) {
            if (lookup.stage == stage) {
                found.add(lookup);
            }
        }
        return found;
    }
}
