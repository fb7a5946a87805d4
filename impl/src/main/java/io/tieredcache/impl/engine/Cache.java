package io.tieredcache.impl.engine;

import io.tieredcache.CacheStatistics;
import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.local.LocalTier;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Permit;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One cache on one node. Keys come from its {@link KeyFormat}; a result is a value or an {@link Absent}. */
public final class Cache {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");

    final Node node;
    final CacheSettings settings;
    final KeyFormat keys;
    final Values values;
    final LocalTier local;
    final Markers markers;
    final Flights flights;
    final Counters counters = new Counters();
    final @Nullable Remote remote;

    /** Whether a local entry counts only once Redis has confirmed it. */
    final boolean verifiesHits;

    private final String name;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    /** Open writing transactions and running refreshes. While there are none, a hit need not ask who is calling. */
    private final AtomicInteger detours = new AtomicInteger();

    Cache(Node node, Definition definition) {
        this.node = node;
        name = definition.name();
        settings = definition.settings();
        keys = definition.keys();
        local = new LocalTier(settings.localMaxEntries());
        markers = new Markers(node.markers, name);
        flights = new Flights(local, markers);
        verifiesHits = node.redis != null && settings.consistency() == CacheSettings.Consistency.VERSION;
        values = new Values(this, definition.values());
        remote = node.redis == null
                ? null
                : new Remote(this, node.redis, definition.values().shape());
    }

    public String name() {
        return name;
    }

    public KeyFormat keys() {
        return keys;
    }

    /** The local hit. Returns null if the call has to {@link #read}. */
    public @Nullable Object hit(Object key) {
        LocalEntry entry = verifiesHits ? null : local.get(key);
        if (entry == null || (hasDetours() && mustPassBy(key))) {
            return null;
        }
        counters.localHits.increment();
        return values.view(entry.value(), entry.immutable());
    }

    /** Returns a result for each of the distinct keys, in their order. Throws what the source throws. */
    public Object[] read(List<?> distinctKeys, Source source) throws Exception {
        return new Read(this, distinctKeys, source).run();
    }

    /** Tells the caller's transaction, if there is one, that it is about to change the key; all keys for null. */
    public void willEvict(@Nullable Object key) {
        isHeldBack(key);
    }

    /** Evicts now, or when the caller's transaction commits; all keys for null. */
    public void evict(@Nullable Object key) {
        if (!isHeldBack(key)) {
            evictAtOnce(key);
        }
    }

    /** Evicts now, even inside a transaction; all keys for null. */
    public void evictAtOnce(@Nullable Object key) {
        if (key == null) {
            clearNow();
        } else {
            evictNow(List.of(key));
        }
    }

    /** To be called before the write. If the put is not completed, the key must be evicted. */
    public Put beginPut(Object key) {
        return new Put(this, key);
    }

    /** Notes a call that could not use the cache. */
    public void unusable(UnusableKeyException reason) {
        unstorable("result under such a key", String.valueOf(reason.getMessage()));
    }

    /** Counts something that was left unstored, and explains the first of each kind. */
    void unstorable(String kind, String reason) {
        counters.unstorableResults.increment();
        warnOnce("does not store a " + kind, reason);
    }

    public void warnOnce(String behaviour, String reason) {
        if (isFirst(behaviour)) {
            LOG.log(Level.WARNING, "Cache {0} {1}: {2}. This is logged once.", name, behaviour, reason);
        }
    }

    boolean isFirst(String kind) {
        return reported.add(kind);
    }

    /** Whether it ever loads in the background. */
    public boolean refreshes() {
        return !settings.backupTtl().isZero();
    }

    public void onLoad(Consumer<Duration> listener) {
        counters.loadListener = listener;
    }

    public CacheStatistics statistics() {
        local.sweep();
        return new CacheStatistics(
                counters.localHits.sum(),
                counters.redisHits.sum(),
                counters.backupHits.sum(),
                counters.misses.sum(),
                counters.loads.sum(),
                counters.loadFailures.sum(),
                Duration.ofNanos(counters.loadNanos.sum()),
                counters.refusedStores.sum(),
                counters.unstorableResults.sum(),
                counters.damagedEntries.sum(),
                counters.evictions.sum(),
                counters.puts.sum(),
                local.sizeEvictions(),
                counters.localDrops.sum(),
                remote == null ? 0 : remote.evictor.queueLength(),
                local.size(),
                local.bytes());
    }

    /** Redis goes first: until then, this node could fetch the old value back. */
    void evictNow(Collection<Object> evicted) {
        counters.evictions.add(evicted.size());
        try {
            if (remote != null) {
                remote.evictor.evict(evicted.stream().map(keys::text).toList());
            }
        } finally {
            evicted.forEach(flights::evict);
        }
    }

    void clearNow() {
        counters.evictions.increment();
        try {
            if (remote != null) {
                remote.evictor.clear();
            }
        } finally {
            flights.evictAll();
        }
    }

    /** For when an eviction may have been missed. */
    void dropLocal() {
        counters.localDrops.increment();
        flights.evictAll();
    }

    /** The latest moment at which the key may have been evicted, by this node's memory and by Redis's. */
    long lastEviction(Object key, @Nullable Permit permit) {
        long known = markers.lastEviction(key);
        Long inRedis = permit == null ? null : permit.evictedAt();
        return inRedis != null && inRedis - known > 0 ? inRedis : known;
    }

    boolean isEvictionQueued(Object key) {
        return remote != null && remote.evictor.queueLength() > 0 && remote.evictor.isQueued(keys.text(key));
    }

    void send(List<? extends Call<?>> calls) {
        if (remote != null && !calls.isEmpty()) {
            remote.redis.run(calls);
        }
    }

    boolean hasDetours() {
        return detours.get() != 0;
    }

    void beginDetour() {
        detours.incrementAndGet();
    }

    void endDetour() {
        detours.decrementAndGet();
    }

    private boolean isHeldBack(@Nullable Object key) {
        Transaction transaction = node.transactions.join();
        return transaction != null && transaction.evict(this, key);
    }

    private boolean mustPassBy(Object key) {
        Transaction transaction = node.transactions.joined();
        return (transaction != null && transaction.wrote(this, key)) || node.refreshes.isRefreshing(this, key);
    }
}
