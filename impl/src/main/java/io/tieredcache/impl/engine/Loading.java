package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings.InTransaction;
import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.value.Snapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One call of the method for a {@link Read}. It decides who else may have the results, and when. */
final class Loading {
    final List<Lookup> due;
    private final Cache cache;
    private final Source source;
    private final Nesting.Frame frame;
    private final Gate.@Nullable Place place;
    private final boolean refreshes;
    private final long start = System.nanoTime();
    private Tracing.Span span = Tracing.Span.NONE;

    /** Calls a source, in one way or the other. */
    interface Caller<T> {
        T call(int[] positions) throws Exception;
    }

    /** Takes over the place at the gate, if it needs one. */
    Loading(
            Cache cache,
            Source source,
            List<Lookup> due,
            Object owner,
            Nesting.@Nullable Frame caller,
            Gate.@Nullable Place place) {
        Set<Object> refreshed = new HashSet<>(0);
        for (Lookup lookup : due) {
            if (lookup.load != null && lookup.load.isRefresh()) {
                refreshed.add(lookup.key);
            }
        }
        this.cache = cache;
        this.source = source;
        this.due = due;
        this.frame = new Nesting.Frame(cache, owner, caller, refreshed);
        this.place = place;
        this.refreshes = !refreshed.isEmpty();
    }

    /**
     * Returns the right to store what the method will give. Returns null, and gives the lease up, if the caller's
     * transaction could see a row from before the key's last eviction.
     */
    static @Nullable Load permitted(Cache cache, Source source, Lookup lookup, Load.Footing footing) {
        Lease lease = footing.lease();
        Transaction transaction = cache.node.transactions.join();
        long evictedAt = cache.lastEviction(lookup.key, lease == null ? null : lease.permit);
        if (transaction == null || transaction.beganAfter(evictedAt, cache)) {
            Tagger.Pending tags =
                    cache.tagger == null ? null : cache.tagger.begin(() -> source.keyParts(lookup.position));
            return new Load(lookup.key, footing, evictedAt, transaction, tags);
        }
        cache.counters.refusedStores.increment();
        if (lease != null) {
            cache.send(List.of(lease.release()));
        }
        return null;
    }

    <T> T call(Caller<T> caller) throws Exception {
        span = cache.node.tracing.load(cache.name(), due.size());
        if (refreshes) {
            cache.beginDetour();
        }
        try {
            return cache.node.nesting.within(frame, () -> caller.call(Lookup.positions(due)));
        } finally {
            span.leave();
            if (refreshes) {
                cache.endDetour();
            }
        }
    }

    /** Lets the next load in. */
    void leaveGate() {
        if (place != null) {
            place.leave();
        }
    }

    void succeeded(Object[] results) {
        ended(null);
        List<Load> ready = new ArrayList<>();
        for (int i = 0; i < results.length; i++) {
            Lookup lookup = due.get(i);
            Load load = lookup.load;
            Snapshot value = cache.values.snapshot(results[i]);
            if (load == null || frame.isTainted()) {
                lookup.answer(value == null ? results[i] : value.value(), cache.counters.misses);
                continue;
            }
            load.take(source.cachesResult(lookup.position, results[i]) ? value : null, cache);
            lookup.answer(value == null ? results[i] : cache.values.view(value), cache.counters.misses);
            Transaction transaction = load.transaction;
            if (transaction == null || !load.isShareable() || cache.settings.inTransaction() == InTransaction.SHARE) {
                ready.add(load);
            } else if (transaction.park(cache, load)) {
                lookup.load = null;
            }
        }
        if (results.length == 1 && ready.size() == 1) {
            cache.stores.publish(ready.get(0));
            due.get(0).load = null;
        } else {
            Load.publish(cache, ready);
        }
        abandon(Outcome.Empty.RETRY);
    }

    /** Returns whether it was only a refresh, whose failure the caller need not see. */
    boolean failed(Throwable cause) {
        ended(cause);
        cache.counters.loadFailures.increment();
        boolean inTransaction = due.stream().anyMatch(lookup -> lookup.load != null && lookup.load.transaction != null);
        // An interrupt concerns this caller alone, and a transaction's exception may come from its uncommitted work.
        boolean personal = Thread.currentThread().isInterrupted()
                || cause instanceof InterruptedException
                || cause instanceof CancellationException
                || (inTransaction && cache.settings.inTransaction() == InTransaction.COMMIT);
        boolean bearable = !personal
                && !inTransaction
                && due.stream().allMatch(lookup -> lookup.load != null && lookup.load.isRefresh());
        due.forEach(lookup -> lookup.counter = cache.counters.misses);
        abandon(
                !personal && cause instanceof Exception shared
                        ? new Outcome.Failed(
                                shared,
                                source.origin(),
                                due.stream().map(lookup -> lookup.key).toList())
                        : Outcome.Empty.RETRY);
        return bearable && cause instanceof Exception;
    }

    private void ended(@Nullable Throwable cause) {
        leaveGate();
        span.end(cause == null ? null : cause.getClass().getName());
        cache.counters.loaded(due.size(), System.nanoTime() - start);
    }

    private void abandon(Outcome outcome) {
        List<Load> left = new ArrayList<>(0);
        for (Lookup lookup : due) {
            if (lookup.load != null && !lookup.load.isPublished()) {
                left.add(lookup.load);
            }
            lookup.load = null;
        }
        if (!left.isEmpty()) {
            Load.abandon(cache, left, outcome);
        }
    }
}
