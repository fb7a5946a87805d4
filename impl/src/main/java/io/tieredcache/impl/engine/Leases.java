package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.Entries;
import io.tieredcache.impl.redis.Permit;
import io.tieredcache.impl.redis.Redis;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps this node's leases alive while their loads run, and opens those that others need not wait for any longer. */
final class Leases {
    /** The leases of a batch are taken and renewed in one pipeline, and the first must outlast the way of the last. */
    private static final Duration LIFE_PER_KEY = Duration.ofMillis(1).dividedBy(4);

    private final Set<Lease> held = ConcurrentHashMap.newKeySet();

    /** A permit that is being renewed. */
    final class Lease {
        final Permit permit;
        private final Entries entries;
        private final Duration life;
        private final long interval;
        private final long lastRenewalAt;
        private long renewAt;
        private volatile @Nullable Long openAt;
        private volatile @Nullable Long releaseAt;

        private Lease(Permit permit, Entries entries, CacheSettings settings, Duration life, long askedAt) {
            this.permit = permit;
            this.entries = entries;
            this.life = life;
            this.interval = life.toNanos() / 4;
            this.lastRenewalAt = askedAt + settings.longestLease().toNanos();
            this.renewAt = askedAt + interval;
        }

        /** Lets another caller take the lease from then on; it is still renewed. */
        void openAt(long moment) {
            openAt = moment;
        }

        /** Has it released at that moment. */
        void releaseAt(long moment) {
            releaseAt = moment;
        }

        /** Stops renewing. */
        void drop() {
            held.remove(this);
        }

        /** Stops renewing, and returns the call that lets the next caller load at once. */
        Call<Boolean> release() {
            drop();
            return entries.open(permit);
        }

        private void tend(long now, List<Call<Boolean>> calls) {
            Long opening = openAt;
            if (opening != null && now - opening >= 0) {
                openAt = null;
                calls.add(entries.open(permit));
            }
            Long releasing = releaseAt;
            if (releasing != null && now - releasing >= 0) {
                calls.add(release());
            } else if (now - lastRenewalAt >= 0) {
                drop();
            } else if (now - renewAt >= 0) {
                renewAt = now + interval;
                calls.add(entries.renew(permit, life));
            }
        }
    }

    static Duration lifeFor(int keys, CacheSettings settings) {
        return settings.lockTimeout().plus(LIFE_PER_KEY.multipliedBy(keys));
    }

    /** Its life counts from when it was asked for, which in a huge batch is long before the last reply. */
    Lease hold(Permit permit, Entries entries, CacheSettings settings, Duration life, long askedAt) {
        Lease lease = new Lease(permit, entries, settings, life, askedAt);
        held.add(lease);
        return lease;
    }

    void tend(Redis redis) {
        long now = System.nanoTime();
        List<Call<Boolean>> calls = new ArrayList<>();
        held.forEach(lease -> lease.tend(now, calls));
        redis.run(calls);
    }

    /** At shutdown, so that other nodes need not wait for the leases to lapse. */
    void releaseAll(Redis redis) {
        redis.run(held.stream().map(Lease::release).toList());
    }
}
