package io.tieredcache.impl.engine;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Publishes one cache's single loads. A caller does that itself, unless a crowd is storing: then it leaves its load to one
 * worker, and returns a round trip sooner. To the lease and the flight, that is a caller that is slow to store.
 */
final class Stores {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int CROWD = 4;
    private static final int MOST_LEFT = 256;
    private static final int MOST_BYTES_EACH = 16 << 10;

    private final Cache cache;
    private final AtomicInteger callers = new AtomicInteger();
    private List<Load> left = new ArrayList<>();
    private volatile boolean working;

    Stores(Cache cache) {
        this.cache = cache;
    }

    void publish(Load load) {
        try {
            boolean crowded = callers.incrementAndGet() > CROWD || working;
            if (!(crowded && load.storesAtMost(MOST_BYTES_EACH) && leave(load))) {
                Load.publish(cache, List.of(load));
            }
        } finally {
            callers.decrementAndGet();
        }
    }

    private boolean leave(Load load) {
        load.holdOthersUntil(System.nanoTime() + cache.settings.lockWait().toNanos());
        boolean starts;
        synchronized (this) {
            if (left.size() >= MOST_LEFT) {
                return false;
            }
            left.add(load);
            starts = !working;
            working = true;
        }
        if (starts) {
            try {
                cache.node.chores().workers().execute(this::work);
            } catch (RejectedExecutionException | OutOfMemoryError noThread) {
                work();
            }
        }
        return true;
    }

    private void work() {
        List<Load> loads = List.of();
        try {
            for (loads = next(); !loads.isEmpty(); loads = next()) {
                Load.publish(cache, loads);
            }
        } catch (RuntimeException | Error e) {
            // Giving up does no harm to a load that has landed.
            Load.abandon(cache, resign(), Outcome.Empty.RETRY);
            Load.abandon(cache, loads, Outcome.Empty.RETRY);
            LOG.log(Level.WARNING, "Storing results of cache " + cache.name() + " failed.", e);
        }
    }

    private synchronized List<Load> resign() {
        try {
            return next();
        } finally {
            working = false;
        }
    }

    private synchronized List<Load> next() {
        List<Load> taken = left;
        left = new ArrayList<>();
        working = !taken.isEmpty();
        return taken;
    }
}
