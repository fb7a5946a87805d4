package io.tieredcache.impl.engine;

import io.tieredcache.CacheStatistics;
import io.tieredcache.KeyHits;
import io.tieredcache.KeyReport;
import io.tieredcache.Setting;
import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.config.CacheSettingsReader;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.local.LocalTier;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.redis.Permit;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cache on one node. Keys come from its {@link KeyFormat}; a result is a value or an {@link Absent}. */
public final class Cache {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");

    final Node node;
    final CacheSettingsReader options;
    final KeyFormat keys;
    final Values values;
    final LocalTier local;
    final Markers markers;
    final Flights flights;
    final Counters counters = new Counters();
    final Gate gate;
    final Renewals renewals = new Renewals(this);
    final Stores stores = new Stores(this);
    final @Nullable Tagger tagger;
    final @Nullable Remote remote;
    final @Nullable Filter filter;
    final HotKeys hotKeys;
    /** Whether a local entry counts only once Redis has confirmed it. */
    final boolean verifiesHits;

    volatile CacheSettings settings;
    private volatile Map<String, Setting> sources;
    private final String name;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    /** Open writing transactions and running refreshes. While there are none, a hit need not ask who is calling. */
    private final AtomicInteger detours = new AtomicInteger();

    Cache(Node node, Definition definition) {
        this.node = node;
        name = definition.name();
        options = definition.options();
        settings = options.first().settings();
        sources = options.first().sources();
        gate = new Gate(() -> settings);
        keys = definition.keys();
        local = new LocalTier(settings.localMaxEntries());
        markers = new Markers(node.markers, name);
        flights = new Flights(local, markers);
        verifiesHits = node.redis != null && settings.consistency() == CacheSettings.Consistency.VERSION;
        values = new Values(this, definition);
        tagger = definition.tagging() == null ? null : new Tagger(this, node.tags(), definition.tagging());
        remote = node.redis == null ? null : new Remote(this, node.redis, definition.shape());
        filter = settings.bloom().expectedKeys() == 0 ? null : new Filter(this);
        hotKeys = new HotKeys(this);
    }

    public String name() {
        return name;
    }

    public KeyFormat keys() {
        return keys;
    }

    public Node node() {
        return node;
    }

    /** Null for a cache without a Bloom filter. */
    public @Nullable Filter filter() {
        return filter;
    }

    /** The local hit. Returns null if the call has to {@link #read}. */
    public @Nullable Object hit(Object key) {
        LocalEntry entry = verifiesHits ? null : local.get(key);
        if (entry == null
                || (entry instanceof WatchedEntry watched
                        && (isVoid(watched) || (watched.isDue() && renewals.concerns(key))))
                || (hasDetours() && mustPassBy(key))) {
            return null;
        }
        local.countHit(key, entry);
        Object value = entry.value();
        (Absent.is(value) ? counters.nullHits : counters.localHits).increment();
        return values.view(value, entry.immutable());
    }

    /** Returns a result for each of the distinct keys, in their order. Throws what the source throws. */
    public Object[] read(List<?> distinctKeys, Source source) throws Exception {
        return node.slowPath.read(this, distinctKeys, source);
    }

    /**
     * Does what {@link #read} does, on the executor.
     *
     * @param inline whether the source can be started only on this thread, during this call
     */
    public CompletableFuture<Object[]> readAsync(
            List<?> distinctKeys, Source.Async source, Executor executor, boolean inline) {
        AsyncRead read = new AsyncRead(this, distinctKeys, source, node.tracing.following(executor), inline);
        read.start();
        return read.result;
    }

    /** Whether this thread is refreshing one of the cache's keys in the background. */
    public boolean isRefreshing() {
        return hasDetours() && renewals.ofThisThread() != null;
    }

    public boolean hasCallerWritten() {
        Transaction transaction = node.transactions.joined();
        return transaction != null && transaction.hasWritten();
    }

    /** Tells the caller's transaction, if there is one, that it is about to change the key; all keys for null. */
    public void willEvict(@Nullable Object key) {
        isHeldBack(key);
    }

    /** Tells the caller's transaction, if there is one, that it is about to change a key that is not known yet. */
    public void willWrite() {
        Transaction transaction = node.transactions.join();
        if (transaction != null) {
            transaction.willWrite(this);
        }
    }

    /** Evicts now, or when the caller's transaction commits; all keys for null. */
    public void evict(@Nullable Object key) {
        if (!isHeldBack(key)) {
            evictAtOnce(key);
        }
    }

    /** Evicts now, even inside a transaction; all keys for null. Returns as {@link #evictNow} does. */
    public boolean evictAtOnce(@Nullable Object key) {
        return key == null ? clearNow() : evictNow(List.of(key));
    }

    /** Evicts on this node at once, and leaves Redis to the background; all keys for null. */
    public void evictSoon(@Nullable Object key) {
        counters.evictions.increment();
        if (remote != null) {
            remote.evictor.enqueue(key == null ? null : keys.text(key));
        }
        if (key == null) {
            forgetAll(false);
        } else {
            mayExist(keys.text(key));
            flights.evict(key);
        }
    }

    /**
     * Evicts even inside a transaction, and returns whether Redis, if there is one, has acknowledged it. Redis goes first:
     * until then, this node could fetch the old value back.
     */
    public boolean evictNow(Collection<Object> evicted) {
        counters.evictions.add(evicted.size());
        try {
            List<String> texts = new ArrayList<>(evicted.size());
            evicted.forEach(key -> texts.add(keys.text(key)));
            texts.forEach(this::mayExist);
            return remote == null || remote.evictor.evict(texts);
        } finally {
            evicted.forEach(flights::evict);
        }
    }

    /** To be called before the write. If the put is not completed, the key must be evicted. */
    public Put beginPut(Object key, Supplier<@Nullable Object[]> keyParts, boolean asynchronous) {
        return new Put(this, key, keyParts, asynchronous);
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

    public CacheStatistics statistics() {
        local.sweep();
        return counters.statistics(this);
    }

    public Map<String, Setting> settingsInForce() {
        return sources;
    }

    public List<KeyHits> hottestKeys(int limit) {
        return hotKeys.hottest(limit);
    }

    public KeyReport inspect(Object key) {
        return Inspection.of(this, key);
    }

    /** Takes new settings. Local entries were made under the old ones, so they go unless only the limits have changed. */
    void reconfigure(CacheSettingsReader.Resolved resolved) {
        CacheSettings before = settings;
        CacheSettings after = resolved.settings();
        sources = resolved.sources();
        if (!before.equals(after)) {
            settings = after;
            gate.review();
            if (!before.keepsEntriesLike(after)) {
                flights.detachAll();
            }
        }
    }

    boolean clearNow() {
        counters.evictions.increment();
        try {
            return remote == null || remote.evictor.clear();
        } finally {
            forgetAll(false);
        }
    }

    /** Empties the local tier and distrusts the filter; {@code missed} tells a fault from a clear. */
    void forgetAll(boolean missed) {
        if (missed) {
            counters.localDrops.increment();
        }
        if (filter != null) {
            filter.distrust();
        }
        flights.evictAll();
    }

    void mayExist(String keyText) {
        if (filter != null) {
            filter.add(keyText);
        }
    }

    boolean cannotExist(String keyText) {
        return filter != null && filter.refuses(keyText);
    }

    /** The local entry, unless an eviction of one of its tags has voided it. */
    @Nullable
    LocalEntry localEntry(Object key) {
        LocalEntry entry = local.get(key);
        return entry instanceof WatchedEntry watched && isVoid(watched) ? null : entry;
    }

    boolean wasTagEvicted(EntryTags tags, long since) {
        return tagger != null && tagger.tags.lastEviction(tags, since - 1) - since >= 0;
    }

    /** The latest moment at which the key may have been evicted, by this node's memory and by Redis's. */
    long lastEviction(Object key, @Nullable Permit permit) {
        long known = markers.lastEviction(key);
        Long inRedis = permit == null ? null : permit.evictedAt();
        return inRedis == null ? known : Markers.later(inRedis, known);
    }

    boolean isEvictionQueued(Object key) {
        return remote != null && remote.evictor.queueLength() > 0 && remote.evictor.isQueued(keys.text(key));
    }

    void send(List<? extends Call<?>> calls) {
        if (remote != null) {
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

    private boolean isVoid(WatchedEntry entry) {
        return wasTagEvicted(entry.tags, entry.tagsAt);
    }

    private boolean isHeldBack(@Nullable Object key) {
        Transaction transaction = node.transactions.join();
        return transaction != null && transaction.evict(this, key);
    }

    private boolean mustPassBy(Object key) {
        Transaction transaction = node.transactions.joined();
        Renewal renewal = renewals.ofThisThread();
        Nesting.Frame frame = node.nesting.current();
        return (transaction != null && transaction.wrote(this, key))
                || (renewal != null && renewal.wants(key))
                || (frame != null && frame.refreshes(this, key));
    }
}
