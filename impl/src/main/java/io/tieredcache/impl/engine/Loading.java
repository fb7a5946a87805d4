package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings.InTransaction;
import io.tieredcache.impl.engine.Leases.Lease;
import io.tieredcache.impl.value.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Calls the method for a {@link Read}, and decides who else may have the results, and when. */
final class Loading {
    private final Cache cache;
    private final Source source;

    Loading(Cache cache, Source source) {
        this.cache = cache;
        this.source = source;
    }

    /**
     * Returns the right to store what the method will give. Returns null, and gives the lease up, if the caller's
     * transaction could see a row from before the key's last eviction.
     */
    @Nullable
    Load permitted(Lookup lookup, @Nullable Flight flight, @Nullable Lease lease) {
        Transaction transaction = cache.node.transactions.join();
        long evictedAt = cache.lastEviction(lookup.key, lease == null ? null : lease.permit);
        if (transaction == null) {
            return new Load(lookup.key, flight, lease, System.nanoTime(), evictedAt, null);
        }
        if (transaction.beganAfter(evictedAt, cache)) {
            return new Load(lookup.key, flight, lease, transaction.beganAt(), evictedAt, transaction);
        }
        cache.counters.refusedStores.increment();
        if (lease != null) {
            cache.send(List.of(lease.release()));
        }
        return null;
    }

    void run(List<Lookup> due) throws Exception {
        Object[] results = call(due);
        List<Load> ready = new ArrayList<>();
        for (int i = 0; i < results.length; i++) {
            Lookup lookup = due.get(i);
            Load load = lookup.load;
            Snapshot value = cache.values.snapshot(results[i]);
            if (load == null) {
                lookup.answer(value == null ? results[i] : value.value(), cache.counters.misses);
                continue;
            }
            load.take(source.cachesResult(results[i]) ? value : null, cache);
            lookup.result = value == null ? results[i] : cache.values.view(value.value(), value.immutable());
            lookup.stage = Lookup.Stage.DONE;
            if (!load.isRefresh()) {
                cache.counters.misses.increment();
            }
            Transaction transaction = load.transaction;
            if (transaction == null || !load.isShareable() || cache.settings.inTransaction() == InTransaction.SHARE) {
                ready.add(load);
            } else if (transaction.park(cache, load)) {
                lookup.load = null;
            }
        }
        Load.publish(cache, ready);
        for (Lookup lookup : due) {
            if (lookup.load != null && !lookup.load.isPublished()) {
                Load.abandon(cache, List.of(lookup.load), Outcome.Empty.RETRY);
            }
            lookup.load = null;
        }
    }

    private Object[] call(List<Lookup> due) throws Exception {
        int[] positions = new int[due.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = due.get(i).position;
        }
        long start = System.nanoTime();
        try {
            return source.load(positions);
        } catch (Exception e) {
            cache.counters.loadFailures.increment();
            fail(due, e);
            throw e;
        } finally {
            cache.counters.loaded(System.nanoTime() - start);
        }
    }

    private void fail(List<Lookup> due, Exception cause) {
        List<Load> loads =
                due.stream().map(lookup -> lookup.load).filter(Objects::nonNull).toList();
        cache.counters.misses.add(
                due.size() - loads.stream().filter(Load::isRefresh).count());
        // An interrupt concerns this caller alone, and a transaction's exception may come from its uncommitted work.
        boolean personal = Thread.currentThread().isInterrupted()
                || cause instanceof InterruptedException
                || cause instanceof CancellationException
                || (cache.settings.inTransaction() == InTransaction.COMMIT
                        && loads.stream().anyMatch(load -> load.transaction != null));
        Load.abandon(cache, loads, personal ? Outcome.Empty.RETRY : new Outcome.Failed(cause, source.origin()));
        due.forEach(lookup -> lookup.load = null);
    }
}
