package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.RedisSettings;
import io.tieredcache.impl.local.HeapBudget;
import io.tieredcache.impl.redis.Broadcast;
import io.tieredcache.impl.redis.Redis;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One running copy of an application: its caches, its way to Redis and the chores that keep both sound. */
public final class Node {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final Duration LEASE_TICK = Duration.ofMillis(20);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration PROBE_TICK = Duration.ofMillis(250);
    private static final Duration POLL_TICK = Duration.ofSeconds(1);

    /** A cluster's primary that is cut off soon refuses writes by itself. A sentinel's does not, so there nothing ages. */
    private static final Duration AGING_TICK = Duration.ofSeconds(60);

    final @Nullable Redis redis;
    final boolean readsReplicas;
    final Transactions transactions;
    final Refreshes refreshes;
    final Leases leases = new Leases();
    final Markers.Table markers = new Markers.Table();

    private final Map<String, Cache> caches = new ConcurrentHashMap<>();
    private final HeapBudget budget = new HeapBudget(Runtime.getRuntime().maxMemory() / 10);
    private final Chores chores = new Chores();
    private long agedAt = System.nanoTime();

    /** Takes null settings to run on Caffeine alone. */
    public Node(@Nullable RedisSettings settings, Transactions transactions, Executor refreshExecutor) {
        this.transactions = transactions;
        this.refreshes = new Refreshes(refreshExecutor);
        this.readsReplicas = settings != null && settings.readFrom() == RedisSettings.ReadFrom.REPLICA;
        this.redis = settings == null ? null : new Redis(settings, this::heard);
    }

    /** Succeeds whether or not Redis can be reached. */
    public void start() {
        chores.every(POLL_TICK, () -> {
            caches.values().forEach(cache -> cache.local.sweep());
            budget.divide();
        });
        Redis connected = redis;
        if (connected == null) {
            LOG.log(
                    Level.INFO,
                    "tieredcache.redis.uri is not set: caching in Caffeine only, so evictions stay on this node.");
            return;
        }
        connected.start(chores.workers());
        chores.every(LEASE_TICK, () -> leases.tend(connected));
        chores.every(POLL_TICK, () -> poll(connected, remotes()));
        chores.every(TICK, () -> remotes().forEach(remote -> remote.control.checkForGap()));
        chores.every(TICK, () -> recover(connected));
        chores.every(PROBE_TICK, () -> {
            connected.probe(chores.workers());
            connected.ping();
        });
    }

    /** Opens caches whose names are new. */
    public void open(Collection<Definition> definitions) {
        List<Cache> opened = definitions.stream()
                .map(definition -> new Cache(this, definition))
                .toList();
        for (Cache cache : opened) {
            if (cache.settings.localMaxBytes() == 0) {
                budget.add(cache.local);
            } else {
                cache.local.resize(cache.settings.localMaxBytes());
            }
            if (cache.remote != null) {
                cache.remote.control.start();
            }
            caches.put(cache.name(), cache);
        }
        budget.divide();
    }

    public @Nullable Cache cache(String name) {
        return caches.get(name);
    }

    public Collection<Cache> caches() {
        return caches.values();
    }

    public Chores chores() {
        return chores;
    }

    /** Makes a last attempt at the queued evictions, then leaves no thread or connection behind. */
    public void close() {
        chores.stopTimer();
        if (redis != null) {
            leases.releaseAll(redis);
            flush(redis);
            redis.close();
        }
        chores.stopWorkers();
        caches.values().forEach(cache -> cache.flights.evictAll());
    }

    private void heard(Broadcast broadcast) {
        Cache cache = caches.get(broadcast.cache());
        if (cache != null && cache.remote != null) {
            cache.remote.control.heard(broadcast);
        }
    }

    private void recover(Redis connected) {
        followTopology(connected);
        List<Remote> remotes = remotes();
        remotes.forEach(remote -> remote.evictor.replayIfDue());
        poll(
                connected,
                remotes.stream().filter(remote -> !remote.control.isConfirmed()).toList());
        if (!connected.isHealthy()) {
            agedAt = System.nanoTime();
        } else if (connected.isCluster() && System.nanoTime() - agedAt > AGING_TICK.toNanos()) {
            agedAt = System.nanoTime();
            remotes.forEach(remote -> remote.evictor.age());
        }
    }

    private void followTopology(Redis connected) {
        if (connected.maintain()) {
            List<Remote> remotes = remotes();
            remotes.forEach(remote -> remote.evictor.primaryReplaced());
            poll(connected, remotes);
            caches.values().forEach(Cache::dropLocal);
        }
    }

    private static void poll(Redis connected, List<Remote> remotes) {
        List<Control.Poll> polls =
                remotes.stream().map(remote -> remote.control.poll()).toList();
        connected.run(polls.stream().map(Control.Poll::call).toList());
        for (int i = 0; i < polls.size(); i++) {
            remotes.get(i).control.polled(polls.get(i));
        }
    }

    private void flush(Redis connected) {
        if (remotes().stream().anyMatch(remote -> remote.evictor.queueLength() > 0)) {
            connected.reconnect();
        }
        followTopology(connected);
        for (Cache cache : caches.values()) {
            if (cache.remote != null && !cache.remote.evictor.replay()) {
                LOG.log(
                        Level.WARNING,
                        "Stopping with evictions of cache {0} that Redis never acknowledged. Old entries may be served"
                                + " until their ttl ends; clear the cache once Redis is back.",
                        cache.name());
            }
        }
    }

    private List<Remote> remotes() {
        return caches.values().stream()
                .map(cache -> cache.remote)
                .filter(Objects::nonNull)
                .toList();
    }
}
