package io.tieredcache.impl.engine;

import java.time.Duration;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** One cache's counts on this node. */
final class Counters {
    final LongAdder localHits = new LongAdder();
    final LongAdder redisHits = new LongAdder();
    final LongAdder backupHits = new LongAdder();
    final LongAdder misses = new LongAdder();
    final LongAdder loads = new LongAdder();
    final LongAdder loadFailures = new LongAdder();
    final LongAdder loadNanos = new LongAdder();
    final LongAdder refusedStores = new LongAdder();
    final LongAdder unstorableResults = new LongAdder();
    final LongAdder damagedEntries = new LongAdder();
    final LongAdder evictions = new LongAdder();
    final LongAdder puts = new LongAdder();
    final LongAdder localDrops = new LongAdder();

    volatile Consumer<Duration> loadListener = time -> {};

    void loaded(long nanos) {
        loads.increment();
        loadNanos.add(nanos);
        loadListener.accept(Duration.ofNanos(nanos));
    }
}
