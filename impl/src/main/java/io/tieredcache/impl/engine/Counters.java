package io.tieredcache.impl.engine;

import io.tieredcache.CacheStatistics;
import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;

/** One cache's counts on this node. */
final class Counters {
    final LongAdder localHits = new LongAdder();
    final LongAdder redisHits = new LongAdder();
    final LongAdder backupHits = new LongAdder();
    final LongAdder nullHits = new LongAdder();
    final LongAdder filtered = new LongAdder();
    final LongAdder refused = new LongAdder();
    final LongAdder misses = new LongAdder();
    final LongAdder lockWaits = new LongAdder();
    final LongAdder refreshes = new LongAdder();
    final LongAdder refreshFailures = new LongAdder();
    final LongAdder tagEvictions = new LongAdder();
    final LongAdder warmedEntries = new LongAdder();
    final LongAdder filterBuilds = new LongAdder();

    final LongAdder loads = new LongAdder();
    final LongAdder loadFailures = new LongAdder();
    final LongAdder loadNanos = new LongAdder();
    final LongAdder batchLoads = new LongAdder();
    final LongAdder batchKeys = new LongAdder();
    final LongAdder refusedStores = new LongAdder();
    final LongAdder unstorableResults = new LongAdder();
    final LongAdder damagedEntries = new LongAdder();
    final LongAdder evictions = new LongAdder();
    final LongAdder puts = new LongAdder();
    final LongAdder localDrops = new LongAdder();

    /** Counts an answer; one without a value from either tier is a null hit. */
    void answered(LongAdder counter, Object value) {
        (value instanceof Absent && (counter == localHits || counter == redisHits) ? nullHits : counter).increment();
    }

    CacheStatistics statistics(Cache cache) {
        return new CacheStatistics(
                localHits.sum(),
                redisHits.sum(),
                backupHits.sum(),
                nullHits.sum(),
                filtered.sum(),
                refused.sum(),
                misses.sum(),
                loads.sum(),
                loadFailures.sum(),
                Duration.ofNanos(loadNanos.sum()),
                batchLoads.sum(),
                batchKeys.sum(),
                lockWaits.sum(),
                cache.gate.queueLength(),
                refreshes.sum(),
                refreshFailures.sum(),
                refusedStores.sum(),
                unstorableResults.sum(),
                damagedEntries.sum(),
                evictions.sum(),
                tagEvictions.sum(),
                puts.sum(),
                cache.local.sizeEvictions(),
                cache.local.expirations(),
                localDrops.sum(),
                (cache.remote == null ? 0L : cache.remote.evictor.queueLength())
                        + (cache.tagger == null ? 0 : cache.tagger.tags.queueLength()),
                cache.local.size(),
                cache.local.bytes(),
                cache.local.maxBytes(),
                warmedEntries.sum(),
                filterBuilds.sum(),
                cache.filter == null ? 0 : cache.filter.bytes());
    }

    void loaded(int keys, long nanos) {
        loads.increment();
        loadNanos.add(nanos);
        if (keys > 1) {
            batchLoads.increment();
            batchKeys.add(keys);
        }
    }
}
