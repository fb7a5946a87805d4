package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.engine.Lookup.Stage;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.value.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The read path of one call that the local tier could not answer outright.
 *
 * <p>It works in rounds. In each, every key moves on as far as it can without waiting, and the method is called for those
 * that hold a lease. Only a round that loads nothing pauses, so a call never waits while it holds a lease that others wait
 * for. After {@code lock-wait} one caller per node loads in spite of the holder; after twice that, each calls the method.
 * Once all keys have an answer, those that are due are renewed.
 *
 * <p>It never blocks by itself: {@link #run} drives it on the caller's thread, and {@link AsyncRead} on others.
 */
final class Read {
    private static final long SHORTEST_PAUSE = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofMillis(3).toNanos();
    private static final long PAUSE_PER_KEY = Duration.ofMillis(1).toNanos() / 20;

    private final Cache cache;
    private final Source source;
    private final List<Lookup> lookups;
    private final List<Lookup> open;
    private final @Nullable Fetch fetch;
    private final Admission admission;
    private final Nesting.@Nullable Frame caller;
    private final @Nullable Transaction joined;
    private final Object owner;
    private final long arrival = System.nanoTime();
    private final long lockWait;

    /** That of a refresh in the background, of which this is the call; or else one that this caller carries out. */
    private @Nullable Renewal renewal;

    private boolean inBackground;
    private boolean renewed;
    private boolean waited;
    /** Whether the last round began with patience left, so that its end has yet to be acted on. */
    private boolean wasPatient;

    private @Nullable Wait softWait;
    private @Nullable Failures failures;

    /** To be made on the caller's thread. One that is handed to other threads has no part in the caller's transaction. */
    Read(Cache cache, List<?> keys, Source source, boolean asynchronous, boolean handedOff) {
        this.cache = cache;
        this.source = source;
        this.lookups = new ArrayList<>(keys.size());
        for (Object key : keys) {
            lookups.add(new Lookup(lookups.size(), key));
        }
        this.open = new ArrayList<>(lookups);
        this.fetch = Fetch.of(cache);
        this.caller = cache.node.nesting.callerOf(cache);
        this.joined = handedOff ? null : cache.node.transactions.joined();
        this.owner = asynchronous ? this : Thread.currentThread();
        this.admission = new Admission(cache, owner, caller, joined);
        this.lockWait = cache.settings.lockWait().toNanos();
    }

    /** Called through {@link SlowPath}. */
    static Object[] run(Cache cache, List<?> keys, Source source) throws Exception {
        return new Read(cache, keys, source, false, false).run();
    }

    private Object[] run() throws Exception {
        try {
            begin();
            while (!isDone()) {
                Loading loading = advance();
                if (loading != null) {
                    load(loading);
                } else if (!isDone()) {
                    block(pause());
                }
            }
            return results();
        } finally {
            end();
        }
    }

    void begin() {
        Renewal carried = cache.hasDetours() ? cache.renewals.ofThisThread() : null;
        renewal = carried != null && lookups.stream().anyMatch(lookup -> carried.wants(lookup.key)) ? carried : null;
        inBackground = renewal != null;
        renewed = inBackground;
        for (Lookup lookup : lookups) {
            divert(lookup);
        }
    }

    boolean isDone() {
        return open.isEmpty() && renewed;
    }

    /** Runs a round, and returns the call of the method that it has led to, if any. */
    @Nullable
    Loading advance() throws Exception {
        dropAnswered();
        if (!open.isEmpty()) {
            round();
            Loading loading = admission.admit(source, open);
            dropAnswered();
            if (loading != null) {
                return loading;
            }
        }
        if (open.isEmpty() && !renewed) {
            renewed = true;
            renew();
        }
        return null;
    }

    /** Whether nothing can follow that load that would call the method again. */
    boolean endsWith(Loading loading) {
        return renewal == null
                && loading.due.size() == open.size()
                && lookups.stream().noneMatch(lookup -> lookup.due);
    }

    void load(Loading loading) throws Exception {
        Object[] results;
        try {
            results = loading.call(source::load);
        } catch (Exception | Error e) {
            if (!recovers(loading, e)) {
                throw e;
            }
            return;
        }
        loading.succeeded(results);
    }

    /** Takes a load's failure, and returns whether the read goes on, with the old values. */
    boolean recovers(Loading loading, Throwable cause) {
        if (!loading.failed(cause) || inBackground) {
            return false;
        }
        cache.renewals.report(cause);
        loading.due.forEach(Lookup::restart);
        return true;
    }

    /** The wait before the next round. */
    Wait pause() {
        Wait wait = softWait;
        if (wait != null) {
            softWait = null;
            return wait;
        }
        Flight awaited = null;
        int contending = 0;
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.WAITING) {
                awaited = lookup.flight();
            } else if (lookup.stage == Stage.CONTENDING && !lookup.asksAgain) {
                contending++;
            } else if (lookup.stage != Stage.QUEUED) {
                return Wait.NONE;
            }
        }
        if (!waited && (awaited != null || contending > 0)) {
            waited = true;
            cache.counters.lockWaits.increment();
        }
        long sinceArrival = System.nanoTime() - arrival;
        wait = admission.isQueued()
                ? admission.waitForTurn()
                : awaited != null ? awaited.waitOf(admission.passesGate()) : new Wait(Long.MAX_VALUE, null);
        if (source.hasFallback()) {
            wait = wait.atMost(Math.max(SHORTEST_PAUSE, lockWait - sinceArrival));
        }
        if (contending > 0) {
            long poll = Math.max(SHORTEST_PAUSE, Math.min(LONGEST_PAUSE, sinceArrival / 16));
            wait = wait.atMost(Math.max(poll, contending * PAUSE_PER_KEY));
        }
        // Past its patience, a call is still here only for a load that the gate holds up.
        return wait.atMost(wasPatient ? patienceLeft() : lockWait);
    }

    void block(Wait wait) {
        if (wait.nanos() <= 0) {
            return;
        }
        wait.block();
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException(
                    "Interrupted while waiting for another caller's load of cache " + cache.name());
        }
    }

    Object[] results() {
        Object[] results = new Object[lookups.size()];
        for (Lookup lookup : lookups) {
            results[lookup.position] = requireNonNull(lookup.result);
        }
        return results;
    }

    /** Counts the answers. Whatever has ended the call, it leaves no flight, lease or place behind for others to wait on. */
    void end() {
        List<Load> loads = List.of();
        for (Lookup lookup : lookups) {
            if (lookup.leads()) {
                cache.flights.abort(lookup.key, lookup.flight(), Outcome.Empty.RETRY);
            } else if (lookup.load != null) {
                loads = loads.isEmpty() ? new ArrayList<>() : loads;
                loads.add(lookup.load);
            }
            if (lookup.counter != null && !inBackground) {
                cache.counters.answered(lookup.counter, requireNonNullElse(lookup.result, lookup));
            }
        }
        if (!loads.isEmpty()) {
            Load.abandon(cache, loads, Outcome.Empty.RETRY);
        }
        admission.leave();
        if (renewal != null && !inBackground) {
            renewal.end();
        }
    }

    private void dropAnswered() {
        open.removeIf(lookup -> lookup.stage == Stage.DONE);
    }

    /** Sends the keys that must not be read from the cache straight to the method, and answers those that don't exist. */
    private void divert(Lookup lookup) {
        try {
            lookup.text = cache.keys.text(lookup.key);
        } catch (UnusableKeyException e) {
            cache.unusable(e);
            lookup.bypasses = true;
        }
        lookup.bypasses |= !cache.settings.enabled()
                || (joined != null && joined.wrote(cache, lookup.key))
                || (caller != null && caller.refreshes(cache, lookup.key));
        if (lookup.bypasses) {
            lookup.stage = Stage.LOADING;
        } else if (!refreshes(lookup) && (joined == null || !joined.hasWritten()) && cache.cannotExist(lookup.text)) {
            Object nothing = source.nothing();
            if (nothing != null) {
                lookup.answer(nothing, cache.counters.filtered);
            }
        }
    }

    /** Has the key loaded anew, if the renewal has won the right to. */
    private boolean refreshes(Lookup lookup) {
        Renewal.Claim claim = renewal == null ? null : renewal.take(lookup.key);
        Load load = claim == null
                ? null
                : Loading.permitted(cache, source, lookup, new Load.Footing(null, claim, claim.lease));
        if (load != null) {
            lookup.restart();
            lookup.load = load;
            lookup.stage = Stage.LOADING;
        }
        return load != null;
    }

    private void round() throws Exception {
        wasPatient = patienceLeft() > 0;
        admission.review(open, wantsFallback());
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.WAITING) {
                follow(lookup);
            }
        }
        if (cache.verifiesHits && fetch != null) {
            fetch.verify(Lookup.at(Stage.NEW, open), this::answer);
        }
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.NEW) {
                board(lookup);
                if (lookup.stage == Stage.WAITING && !wasPatient) {
                    follow(lookup);
                }
            }
        }
        if (fetch != null) {
            fetch.read(Lookup.at(Stage.FETCHING, open));
        }
        contend();
    }

    private void board(Lookup lookup) {
        if (answerLocally(lookup)) {
            return;
        }
        Snapshot own = joined == null ? null : joined.loaded(cache, lookup.key);
        if (own != null && !cache.verifiesHits) {
            lookup.answer(cache.values.view(own), cache.counters.localHits);
            return;
        }
        Flight fresh = new Flight(owner, System.nanoTime() + 2 * lockWait);
        Flight flight = cache.flights.board(lookup.key, fresh);
        lookup.flight = flight;
        if (flight == fresh) {
            lookup.stage = Stage.FETCHING;
            // Another flight may have landed since the first look.
            if (answerLocally(lookup)) {
                cache.flights.abort(lookup.key, flight, Outcome.Empty.RETRY);
            }
        } else {
            boolean isOwn = own != null || flight.isLedBy(owner) || (caller != null && caller.leads(flight));
            lookup.stage = isOwn ? Stage.LOADING : Stage.WAITING;
        }
    }

    private boolean answerLocally(Lookup lookup) {
        LocalEntry entry = cache.verifiesHits ? null : cache.localEntry(lookup.key);
        if (entry != null) {
            answer(lookup, entry);
        }
        return entry != null;
    }

    private void answer(Lookup lookup, LocalEntry entry) {
        cache.local.countHit(lookup.key, entry);
        if (entry instanceof WatchedEntry watched && watched.isDue()) {
            lookup.due = true;
            lookup.old = watched.isOld();
            lookup.held = entry;
        }
        lookup.answer(cache.values.view(entry.value(), entry.immutable()), cache.counters.localHits);
    }

    private void follow(Lookup lookup) throws Exception {
        Flight flight = lookup.flight();
        Outcome outcome = flight.outcome();
        if (outcome instanceof Outcome.Served served
                && (served.validAt() - arrival >= 0 || (served.current() && !cache.verifiesHits))) {
            lookup.old = served.old();
            lookup.due = served.old();
            lookup.held = served.old() ? cache.localEntry(lookup.key) : null;
            lookup.answer(cache.values.view(served.value()), served.counter());
        } else if (outcome instanceof Outcome.Failed failed && shares(failed)) {
            lookup.counter = cache.counters.misses;
            throw failed.cause();
        } else if (outcome == Outcome.Empty.REFUSED && !admission.passesGate()) {
            admission.refuse(lookup, outcome);
        } else if (outcome == Outcome.Empty.PRIVATE) {
            // Else, after its turn at the gate, it would wait for another private result, and queue again.
            lookup.bypasses = true;
            lookup.stage = Stage.LOADING;
        } else if (outcome != null) {
            lookup.stage = patienceLeft() <= 0 ? Stage.LOADING : Stage.NEW;
        } else {
            waitOrRelieve(lookup, flight);
        }
    }

    private boolean shares(Outcome.Failed failed) {
        if (failures == null) {
            failures = new Failures(source.origin(), lookups);
        }
        return failures.concerns(failed);
    }

    private void waitOrRelieve(Lookup lookup, Flight flight) {
        boolean passesGate = admission.passesGate();
        boolean holdsLease = !flight.isParked() && !flight.isQueued();
        if (patienceLeft() <= 0 && !source.hasFallback() && (passesGate || !flight.isQueued())) {
            lookup.stage = Stage.LOADING;
        } else if (flight.tryRelieve(owner, passesGate, System.nanoTime() + lockWait)) {
            lookup.impatient = holdsLease;
            lookup.stage = Stage.FETCHING;
            if (!cache.flights.isAttached(lookup.key, flight)) {
                flight.end(Outcome.Empty.RETRY);
                lookup.stage = Stage.NEW;
            }
        } else if (wantsFallback()) {
            admission.refuse(lookup, Outcome.Empty.RETRY);
        } else if (patienceLeft() <= 0 && passesGate) {
            lookup.stage = Stage.LOADING;
        }
    }

    private void contend() {
        List<Lookup> contenders = Lookup.at(Stage.CONTENDING, open);
        for (Lookup lookup : open) {
            if (lookup.stage == Stage.FETCHING) {
                // Redis can't be used for it.
                lead(lookup, null);
            }
        }
        if (fetch != null && !contenders.isEmpty()) {
            boolean impatient = System.nanoTime() - arrival >= lockWait;
            contenders.forEach(lookup -> lookup.impatient |= impatient);
            fetch.acquire(contenders, this::consider);
        }
    }

    private void consider(Lookup lookup, Fetch.Bid bid) {
        Entry entry = bid.entry();
        if (entry != null) {
            requireNonNull(fetch).serve(lookup, entry);
        } else if (bid.lease() != null || !bid.reached()) {
            lead(lookup, bid.lease());
        } else if (patienceLeft() <= 0) {
            cache.flights.abort(lookup.key, lookup.flight(), Outcome.Empty.RETRY);
            lookup.stage = Stage.LOADING;
        }
    }

    private void lead(Lookup lookup, @Nullable Lease lease) {
        Flight flight = lookup.flight();
        lookup.load = Loading.permitted(cache, source, lookup, new Load.Footing(flight, null, lease));
        lookup.stage = Stage.LOADING;
        if (lookup.load == null) {
            cache.flights.abort(lookup.key, flight, Outcome.Empty.RETRY);
        } else {
            flight.relieveAt(System.nanoTime() + lockWait);
        }
    }

    /** A key that is looked up again gets its new value, or the old one unless that has been evicted meanwhile. */
    private void renew() {
        List<Lookup> due = List.of();
        for (Lookup lookup : lookups) {
            if (lookup.due) {
                due = due.isEmpty() ? new ArrayList<>() : due;
                due.add(lookup);
            }
        }
        if (due.isEmpty()) {
            return;
        }
        renewal = cache.renewals.start(due, source);
        boolean waits = renewal == null && !(joined != null && joined.hasWritten());
        for (Lookup lookup : due) {
            Wait wait = waits && lookup.old ? cache.renewals.softWait(lookup.key) : null;
            if (wait != null) {
                softWait = wait;
                lookup.restart();
            }
            if (wait != null || refreshes(lookup)) {
                open.add(lookup);
            }
        }
    }

    private boolean wantsFallback() {
        return source.hasFallback() && System.nanoTime() - arrival >= lockWait;
    }

    /** A transaction that has written holds locks, which the load that it would wait for may need. */
    private long patienceLeft() {
        long patience = joined != null && joined.hasWritten() ? Transaction.GRACE.toNanos() : 2 * lockWait;
        return arrival + patience - System.nanoTime();
    }
}
