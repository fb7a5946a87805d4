package io.tieredcache.impl.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One cache's entries in Caffeine, bounded by their heap and, if asked, by their number. */
public final class LocalTier {
    /** Caffeine's node, the map's node and slot, and the {@link LocalEntry}. */
    private static final int ENTRY_OVERHEAD = 152;

    private final Cache<Object, LocalEntry> entries;
    private final Policy<Object, LocalEntry> policy;
    private final Policy.Eviction<Object, LocalEntry> bound;
    private final int maxEntries;
    private final LongAdder sizeEvictions = new LongAdder();
    private final LongAdder expirations = new LongAdder();

    /** Caffeine has one bound. Charging each entry at least this much makes it bound their number too. */
    private volatile int leastWeight;

    /** Telling Caffeine of a hit costs more than the look-up, and serves only to choose what goes once room runs out. */
    private volatile boolean crowded;

    /** Takes 0 for no bound on the number of entries. Holds nothing until it is given a size. */
    public LocalTier(int maxEntries) {
        this.maxEntries = maxEntries;
        this.entries = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(0)
                .weigher((Object key, LocalEntry entry) -> Math.max(leastWeight, weightOf(entry)))
                .expireAfter(new AtDeadline())
                .evictionListener((key, entry, cause) -> {
                    if (cause == RemovalCause.SIZE) {
                        sizeEvictions.increment();
                        if (!crowded) {
                            crowded = true;
                        }
                    } else if (cause == RemovalCause.EXPIRED) {
                        expirations.increment();
                    }
                })
                .build();
        this.policy = entries.policy();
        this.bound = policy.eviction().orElseThrow();
    }

    boolean boundsEntries() {
        return maxEntries > 0;
    }

    public void resize(long maxBytes) {
        long maxWeight = maxBytes;
        if (maxEntries > 0 && maxBytes / maxEntries > ENTRY_OVERHEAD) {
            leastWeight = (int) Math.min(Integer.MAX_VALUE, maxBytes / maxEntries);
            maxWeight = (long) leastWeight * maxEntries;
        }
        bound.setMaximum(maxWeight);
    }

    /** Counts as no use of the entry. */
    public @Nullable LocalEntry get(Object key) {
        return policy.getIfPresentQuietly(key);
    }

    /** Caffeine hears of the hits that the entry writes down: its first ones, which tell the lukewarm apart, then a sample. */
    public void countHit(Object key, LocalEntry entry) {
        if (entry.countHit() && crowded) {
            touch(key);
        }
    }

    public void put(Object key, LocalEntry entry) {
        entries.put(key, entry);
    }

    /** Replaces that very entry, if it is still there. */
    public boolean replace(Object key, LocalEntry held, LocalEntry fresh) {
        fresh.inheritHits(held);
        return entries.asMap().replace(key, held, fresh);
    }

    public void forEach(BiConsumer<Object, LocalEntry> action) {
        entries.asMap().forEach(action);
    }

    public void remove(Object key) {
        entries.invalidate(key);
    }

    public void clear() {
        entries.invalidateAll();
    }

    /** Frees expired entries of a cache that nobody calls. */
    public void sweep() {
        entries.cleanUp();
        crowded = bound.weightedSize().orElseThrow() > bound.getMaximum() / 2;
    }

    /** Whether that many more bytes, as one entry, would push no other out. */
    public boolean hasRoomFor(long bytes) {
        return bound.weightedSize().orElseThrow() + Math.max(leastWeight, bytes + ENTRY_OVERHEAD) <= bound.getMaximum();
    }

    /** Counts as a use of the entry, which then is among the last to go. */
    public void touch(Object key) {
        var unused = entries.getIfPresent(key);
    }

    public long size() {
        return entries.estimatedSize();
    }

    public long bytes() {
        if (maxEntries > 0) {
            return entries.asMap().values().stream()
                    .mapToLong(LocalTier::weightOf)
                    .sum();
        }
        return bound.weightedSize().orElseThrow();
    }

    public long sizeEvictions() {
        return sizeEvictions.sum();
    }

    public long expirations() {
        return expirations.sum();
    }

    public long maxBytes() {
        return bound.getMaximum();
    }

    private static int weightOf(LocalEntry entry) {
        return (int) Math.min(Integer.MAX_VALUE, (long) entry.bytes() + ENTRY_OVERHEAD);
    }

    private static final class AtDeadline implements Expiry<Object, LocalEntry> {
        @Override
        public long expireAfterCreate(Object key, LocalEntry entry, long now) {
            return Math.max(0, entry.expiresAt() - now);
        }

        @Override
        public long expireAfterUpdate(Object key, LocalEntry entry, long now, long remaining) {
            return expireAfterCreate(key, entry, now);
        }

        @Override
        public long expireAfterRead(Object key, LocalEntry entry, long now, long remaining) {
            return remaining;
        }
    }
}
