package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.value.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one transaction has loaded and written, held back until it ends. Its state is guarded, since a transaction that
 * times out is ended on another thread.
 */
public final class Transaction {
    /** How long a load whose method has returned holds others up; most commits come sooner. */
    static final Duration GRACE = Duration.ofMillis(50);

    /** The same once the commit has begun. Bounded too, since the commit may need a lock that a waiter holds. */
    private static final Duration COMMIT_GRACE = Duration.ofMillis(500);

    private static final int MOST_LOADS = 10_000;

    private final @Nullable Long beganAt;
    private final Map<Cache, Writes> writes = new LinkedHashMap<>();
    private final Map<Cache, Map<Object, Load>> loads = new LinkedHashMap<>();
    private final Map<String, Set<String>> tagsByName = new LinkedHashMap<>();
    private final List<Runnable> lateEvictions = new ArrayList<>(0);
    private @Nullable JournalQueue journal;
    private @Nullable Tags tags;
    private int loadCount;
    private boolean open;

    /** How a transaction ended. */
    public enum End {
        COMMITTED,
        ROLLED_BACK,
        UNKNOWN
    }

    /** Every key is evicted, unless a put was the last write to it. */
    private static final class Writes {
        final Set<Object> keys = new LinkedHashSet<>();
        final Map<Object, Put> puts = new HashMap<>();
        boolean all;
        /** Whether it has evicted a tag that any entry may carry. */
        boolean byTag;

        boolean cover(Object key) {
            return all || byTag || keys.contains(key);
        }
    }

    /**
     * Starts with nothing held back.
     *
     * @param beganAt a {@link System#nanoTime()} no later than its beginning; null if none is known
     * @param open false if its end will not be reported, as when it is already doomed or completing
     */
    public Transaction(@Nullable Long beganAt, boolean open) {
        this.beganAt = beganAt;
        this.open = open;
    }

    /** To be called before it is used. */
    public void reportTo(@Nullable Journal next) {
        journal = next == null ? null : new JournalQueue(next);
    }

    /** Whether all that it can see is newer than that eviction, and than any that has been forgotten. */
    synchronized boolean beganAfter(long evictedAt, Cache cache) {
        if (open && beganAt == null) {
            cache.warnOnce(
                    "stores nothing from a transaction whose beginning it did not see",
                    "begin it with @Transactional, or inside a request or an @ActivateRequestContext method");
        }
        return open
                && beganAt != null
                && beganAt - evictedAt > 0
                && System.nanoTime() - beganAt < cache.settings.markerLife().toNanos();
    }

    long beganAt() {
        return requireNonNull(beganAt);
    }

    synchronized boolean hasWritten() {
        return !writes.isEmpty();
    }

    synchronized boolean wrote(Cache cache, Object key) {
        Writes written = writes.get(cache);
        return written != null && written.cover(key);
    }

    @Nullable
    synchronized Snapshot loaded(Cache cache, Object key) {
        Load load = loads.getOrDefault(cache, Map.of()).get(key);
        return load == null ? null : load.currentValue(cache);
    }

    /** Holds an eviction back, that of all keys for null. Returns false if it is too late for that. */
    boolean evict(Cache cache, @Nullable Object key) {
        return reported(hold(cache, key));
    }

    private synchronized boolean hold(Cache cache, @Nullable Object key) {
        if (!open) {
            return false;
        }
        Writes written = writesTo(cache);
        if (key == null || written.all || written.keys.size() >= EvictionSet.MOST_KEYS) {
            if (journal != null && !written.all) {
                journal.add(to -> to.willEvict(cache.name(), null));
            }
            written.all = true;
            written.keys.clear();
            written.puts.clear();
        } else {
            if (written.keys.add(key) && journal != null) {
                journal.add(to -> to.willEvict(cache.name(), cache.keys.text(key)));
            }
            written.puts.remove(key);
        }
        return true;
    }

    /** Notes a write whose key is not known yet. */
    synchronized void willWrite(Cache cache) {
        if (open) {
            writesTo(cache);
        }
    }

    /** Holds the eviction of tags of one name back. Returns false if it is too late for that. */
    boolean evictTags(Tags all, String name, Collection<String> evicted) {
        return reported(holdTags(all, name, evicted));
    }

    private synchronized boolean holdTags(Tags all, String name, Collection<String> evicted) {
        if (!open) {
            return false;
        }
        tags = all;
        Set<String> held = tagsByName.computeIfAbsent(name, first -> new LinkedHashSet<>());
        boolean overflows = held.size() + evicted.size() > EvictionSet.MOST_KEYS;
        if (!overflows && held.addAll(evicted) && journal != null) {
            journal.add(to -> to.willEvictTags(name, evicted));
        }
        for (Cache carrier : all.carriersOf(name)) {
            writesTo(carrier).byTag = true;
            if (overflows) {
                hold(carrier, null);
            }
        }
        return true;
    }

    private Writes writesTo(Cache cache) {
        return writes.computeIfAbsent(cache, first -> {
            cache.beginDetour();
            return new Writes();
        });
    }

    /** Outside the lock: the journal may block, and a timeout must still be able to end the transaction. */
    private boolean reported(boolean held) {
        if (journal != null) {
            journal.drain();
        }
        return held;
    }

    boolean put(Cache cache, Object key, Put put) {
        return reported(holdPut(cache, key, put));
    }

    private synchronized boolean holdPut(Cache cache, Object key, Put put) {
        if (!hold(cache, key)) {
            return false;
        }
        Writes written = requireNonNull(writes.get(cache));
        if (!written.all) {
            written.puts.put(key, put);
        }
        return true;
    }

    /** Takes charge of a load until the transaction ends, if it can. */
    synchronized boolean park(Cache cache, Load load) {
        if (!open || loadCount >= MOST_LOADS) {
            return false;
        }
        if (loads.computeIfAbsent(cache, first -> new LinkedHashMap<>()).putIfAbsent(load.key, load) != null) {
            return false;
        }
        loadCount++;
        load.holdOthersUntil(System.nanoTime() + GRACE.toNanos());
        return true;
    }

    /** Evicts again unless it is rolled back; at once if it has ended. */
    public void afterCommit(Runnable eviction) {
        synchronized (this) {
            if (open) {
                lateEvictions.add(eviction);
                return;
            }
        }
        eviction.run();
    }

    public synchronized void committing() {
        if (journal != null) {
            journal.requireComplete();
        }
        long until = System.nanoTime() + COMMIT_GRACE.toNanos();
        loads.values().forEach(parked -> parked.values().forEach(load -> load.holdOthersUntil(until)));
    }

    public void ended(End end) {
        Map<Cache, Map<Object, Load>> parked;
        synchronized (this) {
            open = false;
            parked = new LinkedHashMap<>(loads);
            loads.clear();
        }
        try {
            if (end != End.ROLLED_BACK) {
                lateEvictions.forEach(Runnable::run);
                tagsByName.forEach((name, evicted) -> requireNonNull(tags).evictNow(name, evicted));
                writes.forEach((cache, written) -> apply(cache, written, end == End.COMMITTED));
            }
        } finally {
            parked.forEach((cache, ofCache) -> settle(cache, ofCache, end == End.COMMITTED));
            synchronized (this) {
                writes.keySet().forEach(Cache::endDetour);
                writes.clear();
            }
        }
    }

    private static void apply(Cache cache, Writes written, boolean committed) {
        if (written.all) {
            cache.clearNow();
            return;
        }
        Map<Object, Put> puts = committed ? written.puts : Map.of();
        cache.evictNow(
                written.keys.stream().filter(key -> !puts.containsKey(key)).toList());
        puts.values().forEach(Put::apply);
    }

    private void settle(Cache cache, Map<Object, Load> parked, boolean committed) {
        List<Load> good = new ArrayList<>();
        List<Load> bad = new ArrayList<>();
        parked.forEach((key, load) -> (committed && !wrote(cache, key) ? good : bad).add(load));
        Load.publish(cache, good);
        Load.abandon(cache, bad, Outcome.Empty.RETRY);
    }
}
