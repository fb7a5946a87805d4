package io.tieredcache.impl.engine;

import io.tieredcache.impl.engine.Leases.Lease;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs refreshes in the background. A refresh makes the whole call again, through all interceptors; its thread carries
 * the lease, by which the cache knows to load rather than answer.
 */
final class Refreshes {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int MOST_AT_ONCE = 64;

    private final Executor executor;
    private final Semaphore room = new Semaphore(MOST_AT_ONCE);

    @SuppressWarnings("ThreadLocalUsage") // one per node; its values are removed
    private final ThreadLocal<@Nullable Ticket> tickets = new ThreadLocal<>();

    private record Ticket(Cache cache, Object key, Lease lease) {}

    Refreshes(Executor executor) {
        this.executor = executor;
    }

    /** Takes charge of the lease, or returns false if the caller has to refresh on its own thread. */
    boolean start(Cache cache, Object key, Lease lease, Source source) {
        Source.Repeat repeat = source.repeat();
        if (repeat == null) {
            return false;
        }
        if (!room.tryAcquire()) {
            cache.send(List.of(lease.release()));
            return true;
        }
        try {
            executor.execute(() -> run(new Ticket(cache, key, lease), repeat));
            return true;
        } catch (RejectedExecutionException e) {
            room.release();
            return false;
        }
    }

    boolean isRefreshing(Cache cache, Object key) {
        Ticket ticket = tickets.get();
        return ticket != null && ticket.cache() == cache && ticket.key().equals(key);
    }

    /** Hands the lease, once, to the call that this thread makes to refresh the key. */
    @Nullable
    Lease claim(Cache cache, Object key) {
        Ticket ticket = cache.hasDetours() && isRefreshing(cache, key) ? tickets.get() : null;
        if (ticket == null) {
            return null;
        }
        tickets.remove();
        return ticket.lease();
    }

    private void run(Ticket ticket, Source.Repeat repeat) {
        Cache cache = ticket.cache();
        tickets.set(ticket);
        cache.beginDetour();
        try {
            repeat.run();
        } catch (Exception e) {
            if (cache.isFirst("refresh " + e.getClass().getName())) {
                LOG.log(Level.WARNING, "A refresh of cache " + cache.name() + " failed; callers get the backup.", e);
            }
        } finally {
            boolean unclaimed = tickets.get() != null;
            tickets.remove();
            cache.endDetour();
            room.release();
            if (unclaimed) {
                repeat.wentAstray();
                cache.send(List.of(ticket.lease().release()));
            }
        }
    }
}
