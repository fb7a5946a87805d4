package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.config.RedisSettings;
import io.tieredcache.impl.local.HeapBudget;
import io.tieredcache.impl.redis.Broadcast;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.Redis;
import io.tieredcache.impl.redis.Traffic;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** One running copy of an application: its caches, its way to Redis and the chores that keep both sound. */
public final class Node {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final Duration LEASE_TICK = Duration.ofMillis(20);
    private static final Duration TICK = Duration.ofMillis(100);
    private static final Duration PROBE_TICK = Duration.ofMillis(250);
    private static final Duration POLL_TICK = Duration.ofSeconds(1);
    private static final Duration SURVEY_TICK = Duration.ofSeconds(15);
    /** A cluster's primary that is cut off soon refuses writes by itself. A sentinel's does not, so there nothing ages. */
    private static final Duration AGING_TICK = Duration.ofSeconds(60);

    private static final int MARKER_BITS = 16;

    final @Nullable Redis redis;
    final boolean readsReplicas;
    final Transactions transactions;
    final Delegate background;
    final Semaphore refreshRoom = new Semaphore(Renewals.MOST_AT_ONCE);
    final HeapBudget budget = new HeapBudget(Runtime.getRuntime().maxMemory() / 10);
    final Leases leases = new Leases();
    final Markers.Table markers = new Markers.Table(MARKER_BITS);
    final Nesting nesting = new Nesting();
    final SlowPath slowPath = new SlowPath();
    final Set<AsyncRead> asyncReads = ConcurrentHashMap.newKeySet();
    volatile Tracing tracing = Tracing.NONE;

    private final Map<String, Cache> caches = new ConcurrentHashMap<>();
    /** Of each cache and of the tags, by the name in their broadcasts. */
    private final Map<String, Evictor> evictors = new ConcurrentHashMap<>();

    private final Chores chores = new Chores();
    private final Switches switches;
    private final CompletableFuture<?> warm = new CompletableFuture<>();
    private volatile @Nullable Tags tags;
    private long agedAt = System.nanoTime();

    /** Takes null settings to run on Caffeine alone. */
    public Node(@Nullable RedisSettings settings, Transactions transactions, Delegate background) {
        this.transactions = transactions;
        this.background = background;
        this.readsReplicas = settings != null && settings.readFrom() == RedisSettings.ReadFrom.REPLICA;
        this.redis = settings == null ? null : new Redis(settings, this::heard);
        this.switches = new Switches(this);
    }

    /** Succeeds whether or not Redis can be reached. */
    public void start() {
        chores.every(POLL_TICK, () -> {
            for (Cache cache : caches.values()) {
                cache.local.sweep();
                cache.renewals.sweep();
            }
            budget.divide();
        });
        chores.every(POLL_TICK, switches::follow);
        chores.every(SURVEY_TICK, () -> survey(false));
        Redis connected = redis;
        if (connected == null) {
            LOG.log(
                    Level.INFO,
                    "tieredcache.redis.uri is not set: caching in Caffeine only, so evictions stay on this node.");
            return;
        }
        connected.start(chores.workers());
        switches.exchange();
        chores.every(LEASE_TICK, () -> leases.tend(connected));
        chores.every(POLL_TICK, () -> poll(connected, evictors.values()));
        chores.every(TICK, () -> evictors.values().forEach(evictor -> evictor.control.checkForGap()));
        chores.every(TICK, () -> recover(connected));
        chores.every(PROBE_TICK, () -> {
            connected.probe(chores.workers());
            connected.ping();
        });
    }

    /** Opens caches whose names are new, and warms them in the background. */
    public void open(Collection<Definition> definitions) {
        List<Cache> opened = definitions.stream()
                .map(definition -> new Cache(this, definition))
                .toList();
        Map<String, Evictor> joining = new HashMap<>();
        for (Cache cache : opened) {
            if (cache.settings.localMaxBytes() == 0) {
                budget.add(cache.local);
            } else {
                cache.local.resize(cache.settings.localMaxBytes());
            }
            switches.apply(cache);
            if (cache.remote != null) {
                joining.put(cache.name(), cache.remote.evictor);
            }
        }
        join(joining);
        opened.forEach(cache -> caches.put(cache.name(), cache));
        budget.divide();
        chores.workers().execute(() -> {
            try {
                new WarmUp().run(opened);
            } finally {
                warm.complete(null);
            }
        });
    }

    /** Whether the warm-up of the caches that were opened first has ended. */
    public boolean isWarm() {
        return warm.isDone();
    }

    public void awaitWarm(Duration longest) {
        new Wait(longest.toNanos(), warm).block();
    }

    public @Nullable Cache cache(String name) {
        return caches.get(name);
    }

    public Collection<Cache> caches() {
        return caches.values();
    }

    /** They are set up for the first cache that has any. */
    public Tags tags() {
        Tags known = tags;
        return known != null ? known : openTags();
    }

    public Switches switches() {
        return switches;
    }

    public Chores chores() {
        return chores;
    }

    /** Null without Redis. */
    public @Nullable RedisStatistics redisStatistics() {
        if (redis == null) {
            return null;
        }
        Traffic traffic = redis.traffic;
        return new RedisStatistics(
                redis.isHealthy(), traffic.requests.sum(), Duration.ofNanos(traffic.nanos.sum()), traffic.errors.sum());
    }

    public void trace(Tracing next) {
        tracing = next;
        if (redis != null) {
            redis.traffic.watch((operation, calls) -> {
                Tracing.Span span = next.redis(operation, calls);
                return failed -> {
                    span.leave();
                    span.end(failed == 0 ? null : "unavailable");
                };
            });
        }
    }

    /** Makes a last attempt at the queued evictions, then leaves no thread or connection behind. */
    public void close() {
        chores.stopTimer();
        if (redis != null) {
            leases.releaseAll(redis);
            flush(redis);
            survey(true);
            redis.close();
        }
        chores.stopWorkers();
        asyncReads.forEach(
                read -> read.result.completeExceptionally(new CancellationException("The application has stopped")));
        caches.values().forEach(cache -> cache.forgetAll(false));
    }

    private synchronized Tags openTags() {
        Tags known = tags;
        if (known == null) {
            known = new Tags(this);
            Evictor evictor = known.evictor();
            if (evictor != null) {
                join(Map.of(Tags.NAME, evictor));
            }
            tags = known;
        }
        return known;
    }

    private void join(Map<String, Evictor> joining) {
        Map<String, Call<ControlRecord.State>> looks = new HashMap<>();
        joining.forEach((name, evictor) -> looks.put(name, evictor.control.firstLook()));
        if (redis != null) {
            redis.run(List.copyOf(looks.values()));
        }
        joining.forEach((name, evictor) -> {
            evictor.start(requireNonNull(looks.get(name)).result());
            evictors.put(name, evictor);
        });
    }

    private void survey(boolean last) {
        caches.values().forEach(cache -> cache.hotKeys.survey(last));
    }

    private void heard(Broadcast broadcast) {
        Evictor evictor = evictors.get(broadcast.cache());
        if (evictor != null) {
            evictor.control.heard(broadcast);
        }
    }

    private void recover(Redis connected) {
        followTopology(connected);
        evictors.values().forEach(Evictor::replayIfDue);
        poll(
                connected,
                evictors.values().stream()
                        .filter(evictor -> !evictor.control.isConfirmed())
                        .toList());
        poll(
                connected,
                caches.values().stream()
                        .filter(cache -> cache.remote != null && cache.remote.needsPoll())
                        .map(cache -> evictors.get(cache.name()))
                        .filter(Objects::nonNull)
                        .toList());
        if (!connected.isHealthy()) {
            agedAt = System.nanoTime();
        } else if (connected.isCluster() && System.nanoTime() - agedAt > AGING_TICK.toNanos()) {
            agedAt = System.nanoTime();
            evictors.values().forEach(Evictor::age);
        }
    }

    private void followTopology(Redis connected) {
        if (connected.maintain()) {
            poll(connected, evictors.values());
            caches.values().forEach(cache -> cache.forgetAll(true));
        }
    }

    private static void poll(Redis connected, Collection<Evictor> polled) {
        List<Control> controls = polled.stream().map(evictor -> evictor.control).toList();
        List<Control.Poll> polls = controls.stream().map(Control::poll).toList();
        connected.run(polls.stream().map(Control.Poll::call).toList());
        for (int i = 0; i < polls.size(); i++) {
            controls.get(i).polled(polls.get(i));
        }
    }

    private void flush(Redis connected) {
        if (evictors.values().stream().anyMatch(Evictor::mayHaveToReplay)) {
            connected.reconnect();
        }
        followTopology(connected);
        evictors.forEach((name, evictor) -> {
            if (!evictor.replay()) {
                LOG.log(
                        Level.WARNING,
                        "Stopping with evictions of cache {0} that Redis never acknowledged. Old entries may be served"
                                + " until their ttl ends; clear the cache once Redis is back.",
                        name);
            }
        });
    }
}
