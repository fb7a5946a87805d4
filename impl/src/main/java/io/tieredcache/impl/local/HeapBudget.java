package io.tieredcache.impl.local;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Divides one budget among the caches that have no size of their own. Each keeps half of an equal share; the rest goes to
 * those that are filling up, so that many idle caches don't starve a busy one.
 */
public final class HeapBudget {
    private final long bytes;
    private final Map<LocalTier, Long> sizeEvictionsSeen = new HashMap<>();

    private record Claim(LocalTier tier, long wanted) {}

    public HeapBudget(long bytes) {
        this.bytes = bytes;
    }

    /** Takes effect with the next {@link #divide}. */
    public synchronized void add(LocalTier tier) {
        sizeEvictionsSeen.put(tier, 0L);
    }

    public synchronized void divide() {
        long equalShare = bytes / Math.max(1, sizeEvictionsSeen.size());
        long left = bytes;
        List<Claim> claims = new ArrayList<>();
        for (Map.Entry<LocalTier, Long> member : sizeEvictionsSeen.entrySet()) {
            LocalTier tier = member.getKey();
            if (tier.boundsEntries()) {
                // Its entries' weights depend on its size, which therefore must not grow.
                tier.resize(equalShare);
                left -= equalShare;
            } else {
                long evictions = tier.sizeEvictions();
                boolean full = member.setValue(evictions) != evictions;
                claims.add(new Claim(tier, full ? bytes : Math.max(equalShare / 2, 2 * tier.bytes())));
            }
        }
        claims.sort(Comparator.comparingLong(Claim::wanted));
        long[] granted = new long[claims.size()];
        for (int i = 0; i < granted.length; i++) {
            granted[i] = Math.min(claims.get(i).wanted(), left / (granted.length - i));
            left -= granted[i];
        }
        for (int i = 0; i < granted.length; i++) {
            claims.get(i).tier().resize(granted[i] + left / granted.length);
        }
    }
}
