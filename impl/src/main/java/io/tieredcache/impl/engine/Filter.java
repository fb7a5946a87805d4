package io.tieredcache.impl.engine;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.config.CacheOptions;
import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.redis.SharedFilter;
import io.tieredcache.impl.redis.TextHash;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One cache's Bloom filter on this node. It may refuse a key only if it is sure to hold every key that was listed or has
 * been evicted since.
 *
 * <p>A bitmap collects evictions from before its source is scanned or its copy is downloaded, so each key is in what was
 * read, or is heard of afterwards. A clear, a missed message or too long without Redis breaks that chain, and so drops
 * the bitmaps in use and in the making.
 *
 * <p>The filter in Redis is sealed with the generation, the key's types and {@code version}. A release that differs in
 * those builds its own, and the nodes of the other keep the copies that they have.
 */
public final class Filter {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final Duration LEAST_LIFE = Duration.ofDays(7);
    /** The record is read every second. */
    private static final Duration LEAST_TRUST = Duration.ofSeconds(2);

    private static final long FIRST_PAUSE = Duration.ofSeconds(1).toNanos();
    private static final long LONGEST_PAUSE = Duration.ofMinutes(1).toNanos();
    private static final double ROOM_TO_GROW = 1.25;

    private final Cache cache;
    private final CacheSettings.Bloom settings;
    private final @Nullable SharedFilter shared;
    private final long release;
    private final ReentrantLock working = new ReentrantLock();
    private final AtomicBoolean scheduled = new AtomicBoolean();
    private volatile @Nullable KeyScan scan;
    private volatile @Nullable KnownKeys current;
    private volatile SharedFilter.@Nullable Build building;
    private @Nullable Bitmap incoming;
    private long lastKeys;
    private long nextBuildAt = System.nanoTime();
    private long pause = FIRST_PAUSE;

    /** What came of a build. */
    private enum Result {
        IN_USE,
        /** Another node builds, or a clear came in between. */
        OVERTAKEN,
        /** The keys were listed in vain. */
        FAILED
    }

    Filter(Cache cache) {
        this.cache = cache;
        this.settings = cache.settings.bloom();
        this.release = TextHash.of(cache.keys.shape() + " " + cache.settings.version());
        this.shared = cache.remote == null ? null : new SharedFilter(cache.remote.redis, cache.remote.names);
    }

    /** From now on it is kept up, on the executor. */
    public void start(KeyScan source, Executor executor) {
        scan = source;
        Runnable tick = () -> {
            SharedFilter.Build build = building;
            if (build != null) {
                build.renew();
            }
            if (scheduled.compareAndSet(false, true)) {
                try {
                    executor.execute(this::tend);
                } catch (RejectedExecutionException stopping) {
                    scheduled.set(false);
                }
            }
        };
        tick.run();
        cache.node.chores().every(Duration.ofMillis(500), tick);
    }

    /** Builds on this thread, in spite of any other node's build. Throws what the source throws. */
    public boolean rebuild() {
        if (cache.node.transactions.join() != null) {
            throw new IllegalStateException(
                    "The Bloom filter of cache " + cache.name()
                            + " can't be built inside a transaction, whose snapshot may lack rows; rebuild it after the commit");
        }
        working.lock();
        try {
            return scan != null && build(null, lastKeys) == Result.IN_USE;
        } finally {
            working.unlock();
        }
    }

    boolean refuses(String keyText) {
        Remote remote = cache.remote;
        if (remote == null) {
            return lacks(keyText);
        }
        // The queue first: a replay adds the key before it takes it off.
        if (remote.evictor.isQueued(keyText)) {
            return false;
        }
        // Before the filter is read: catching up with the broadcasts changes it.
        long inStepAt = remote.control.inStepAt();
        if (!lacks(keyText)) {
            return false;
        }
        long now = System.nanoTime();
        return !isOutOfTouch(remote, now)
                && now - inStepAt <= cache.settings.localTtl().toNanos();
    }

    private boolean lacks(String keyText) {
        KnownKeys known = current;
        return known != null && known.refuses(keyText);
    }

    synchronized void add(String keyText) {
        long hash = TextHash.of(keyText);
        KnownKeys known = current;
        if (known != null) {
            known.bitmap().add(hash);
        }
        if (incoming != null) {
            incoming.add(hash);
        }
    }

    synchronized void distrust() {
        current = null;
        incoming = null;
    }

    long bytes() {
        KnownKeys known = current;
        return known == null ? 0 : known.bitmap().bytes();
    }

    private boolean isOutOfTouch(Remote remote, long now) {
        boolean lapsed = now - remote.control.polledAt()
                > Math.max(LEAST_TRUST.toNanos(), cache.settings.localTtl().toNanos());
        if (lapsed) {
            distrust();
        }
        return lapsed;
    }

    private void tend() {
        try {
            if (working.tryLock()) {
                try {
                    follow();
                } finally {
                    working.unlock();
                }
            }
        } catch (RuntimeException e) {
            if (cache.isFirst("filter " + e.getClass().getName())) {
                LOG.log(
                        Level.WARNING,
                        "The Bloom filter of cache " + cache.name() + " could not be built; it will be tried again.",
                        e);
            }
        } finally {
            scheduled.set(false);
        }
    }

    private void follow() {
        String inRedis = "";
        if (shared != null) {
            Optional<SharedFilter.Header> found =
                    isOutOfTouch(requireNonNull(cache.remote), System.nanoTime()) ? null : shared.header();
            if (found == null) {
                return;
            }
            inRedis = found.map(SharedFilter.Header::id).orElse("");
            KnownKeys held = current;
            if (found.isEmpty()) {
                distrust();
            } else if ((held == null || !held.id().equals(inRedis)) && fits(found.get())) {
                if (!download(shared, found.get())) {
                    distrust();
                }
            }
        }
        KnownKeys known = current;
        boolean overfilled = known != null
                && known.bitmap().errorRate() > 2 * settings.errorRate()
                && known.keys() < CacheOptions.MOST_FILTERED_KEYS;
        boolean aged = known != null
                && !settings.rebuildInterval().isZero()
                && System.nanoTime() - known.builtAt()
                        > settings.rebuildInterval().toNanos();
        if ((known == null || overfilled || aged) && System.nanoTime() - nextBuildAt >= 0) {
            buildAtPace(inRedis, overfilled ? requireNonNull(known).bitmap().estimatedKeys() : 0);
        }
    }

    private void buildAtPace(String replaces, long estimatedKeys) {
        long start = System.nanoTime();
        boolean failed = true;
        try {
            failed = build(replaces, Math.max(lastKeys, estimatedKeys)) == Result.FAILED;
        } finally {
            // However often the cache is cleared, this node spends a third of its time on scans at most.
            long now = System.nanoTime();
            nextBuildAt = now + Math.max(failed ? pause : 0, Math.min(LONGEST_PAUSE, 2 * (now - start)));
            pause = failed ? Math.min(LONGEST_PAUSE, 2 * pause) : FIRST_PAUSE;
        }
    }

    private boolean download(SharedFilter from, SharedFilter.Header header) {
        if (!KnownKeys.isPlausible(header) || !fits(header)) {
            return false;
        }
        Bitmap bitmap = collect(header.bits(), header.hashes());
        // Asked again, since a clear may have come before the bitmap was there to be dropped.
        byte[] body = fits(header) ? from.download(header) : null;
        return adopt(body == null ? null : KnownKeys.decode(header, body, bitmap));
    }

    private boolean fits(SharedFilter.Header header) {
        return Objects.equals(seal(), header.seal());
    }

    /** Null if Redis can't be used for now. */
    private @Nullable Long seal() {
        Long generation = requireNonNull(cache.remote).control.generation();
        return generation == null ? null : Long.valueOf(Envelope.bind(generation, release));
    }

    private Result build(@Nullable String replaces, long knownKeys) {
        long capacity = knownKeys <= settings.expectedKeys()
                ? settings.expectedKeys()
                : Math.min(CacheOptions.MOST_FILTERED_KEYS, (long) (knownKeys * ROOM_TO_GROW));
        long bits = Bitmap.bitsFor(capacity, settings.errorRate());
        int hashes = Bitmap.hashesFor(settings.errorRate());
        try {
            if (shared != null) {
                return buildShared(shared, bits, hashes, replaces);
            }
            return adopt(list(collect(bits, hashes))) ? Result.IN_USE : Result.OVERTAKEN;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Result.FAILED;
        }
    }

    private Result buildShared(SharedFilter in, long bits, int hashes, @Nullable String replaces)
            throws InterruptedException {
        Long seal = seal();
        SharedFilter.Build build = seal == null ? null : in.begin(seal, bits, hashes, replaces);
        if (build == null) {
            return Result.OVERTAKEN;
        }
        building = build;
        try {
            long life = Math.max(
                    LEAST_LIFE.toMillis(), 2 * settings.rebuildInterval().toMillis());
            Optional<SharedFilter.Header> header =
                    build.finish(list(new Bitmap(bits, hashes)).encode(), life) ? in.header() : null;
            if (header == null || header.isEmpty()) {
                return Result.FAILED;
            }
            return download(in, header.get()) ? Result.IN_USE : Result.OVERTAKEN;
        } finally {
            building = null;
            build.abandon();
        }
    }

    private KnownKeys list(Bitmap bitmap) throws InterruptedException {
        // A row whose eviction came just before the build may not be on the database's replicas yet.
        TimeUnit.NANOSECONDS.sleep(cache.settings.secondEvictDelay().toNanos());
        long start = System.nanoTime();
        LongAdder keys = new LongAdder();
        Set<String> scopes = requireNonNull(scan)
                .run(text -> {
                    bitmap.add(TextHash.of(text));
                    keys.increment();
                })
                .stream()
                .map(KeyFormat::textOfScope)
                .collect(Collectors.toSet());
        cache.counters.filterBuilds.increment();
        LOG.log(
                Level.INFO,
                "Cache {0} has listed {1} keys for its Bloom filter of {2} bytes, in {3} ms.",
                cache.name(),
                keys.sum(),
                bitmap.bytes(),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
        return new KnownKeys("", bitmap, keys.sum(), scopes, start);
    }

    private Bitmap collect(long bits, int hashes) {
        Bitmap bitmap = new Bitmap(bits, hashes);
        synchronized (this) {
            incoming = bitmap;
        }
        return bitmap;
    }

    private synchronized boolean adopt(@Nullable KnownKeys known) {
        boolean whole = known != null && known.bitmap() == incoming;
        if (whole) {
            current = known;
            lastKeys = requireNonNull(known).keys();
        }
        incoming = null;
        return whole;
    }
}
