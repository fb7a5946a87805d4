package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Fetches the listed hot keys of a starting node's caches from Redis. It never calls a method. */
final class WarmUp {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int BATCH = 500;
    /** Nodes that start together come to Redis at different moments. */
    private static final long LONGEST_STAGGER_NANOS = Duration.ofMillis(250).toNanos();

    private long nextBatchAt = System.nanoTime() + ThreadLocalRandom.current().nextLong(LONGEST_STAGGER_NANOS);

    private boolean full;

    void run(Collection<Cache> caches) {
        try {
            for (Cache cache : caches) {
                warm(cache);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void warm(Cache cache) throws InterruptedException {
        CacheSettings settings = cache.settings;
        Fetch fetch = Fetch.of(cache);
        if (fetch == null || !settings.enabled() || !settings.localEnabled()) {
            return;
        }
        List<Object> keys = cache.hotKeys.inherit();
        int size = Math.min(BATCH, settings.warmUp().perSecond());
        full = false;
        for (int from = 0; from < keys.size() && !full; from += size) {
            TimeUnit.NANOSECONDS.sleep(nextBatchAt - System.nanoTime());
            List<Object> batch = keys.subList(from, Math.min(keys.size(), from + size));
            nextBatchAt = System.nanoTime()
                    + TimeUnit.SECONDS.toNanos(batch.size()) / settings.warmUp().perSecond();
            fetch(cache, fetch, batch);
        }
        // The hottest came first, so they would be the first to go.
        for (int rank = keys.size() - 1; rank >= 0; rank--) {
            cache.local.touch(keys.get(rank));
        }
        if (!keys.isEmpty()) {
            LOG.log(
                    Level.INFO,
                    "Cache {0} is warm: it has fetched {1} of its {2} hottest keys.",
                    cache.name(),
                    cache.counters.warmedEntries.sum(),
                    keys.size());
        }
    }

    /** A cache's share of the heap grows with what it holds. */
    private static boolean findsRoom(Cache cache, long bytes) {
        if (!cache.local.hasRoomFor(bytes)) {
            cache.node.budget.divide();
        }
        return cache.local.hasRoomFor(bytes);
    }

    private void fetch(Cache cache, Fetch fetch, List<Object> keys) {
        List<Lookup> leaders = new ArrayList<>();
        try {
            for (Object key : keys) {
                Lookup lookup = new Lookup(0, key);
                lookup.text = cache.keys.text(key);
                lookup.flight = new Flight(
                        lookup, System.nanoTime() + cache.settings.lockWait().toNanos());
                if (cache.flights.board(key, lookup.flight) == lookup.flight) {
                    leaders.add(lookup);
                }
            }
            long localTtl = cache.settings.localTtl().toMillis();
            fetch.readOriginals(fetch.usable(leaders), false, (lookup, entry) -> {
                full = full || !findsRoom(cache, entry.value().heapBytes() + KeyFormat.weigh(lookup.key));
                if (full) {
                    return;
                }
                // They arrive together, and must not expire together.
                fetch.serve(
                        lookup,
                        entry.cutTo(localTtl - ThreadLocalRandom.current().nextLong(localTtl / 2 + 1)));
                cache.counters.warmedEntries.increment();
            });
        } finally {
            leaders.forEach(lookup -> cache.flights.abort(lookup.key, lookup.flight(), Outcome.Empty.RETRY));
        }
    }
}
