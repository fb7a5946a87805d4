package io.tieredcache.impl.config;

import java.time.Duration;
import java.util.List;

/**
 * The settings in force for one cache.
 *
 * @param ttl for {@code never}, the life of an entry that nobody reads
 * @param localMaxBytes 0 for a share of the node's budget
 * @param localMaxEntries 0 for no bound
 * @param backupTtl zero without {@code @DualKey}
 * @param shards 0 without {@code @HotKey}
 */
public record CacheSettings(
        Duration ttl,
        Jitter jitter,
        Duration localTtl,
        long localMaxBytes,
        int localMaxEntries,
        Duration nullTtl,
        Duration backupTtl,
        int shards,
        Duration lockTimeout,
        Duration lockWait,
        InTransaction inTransaction,
        Consistency consistency,
        Duration secondEvictDelay,
        int maxValueBytes,
        String version,
        boolean enabled,
        boolean localEnabled,
        boolean remoteEnabled,
        Refresh refresh,
        Limits limits,
        Bloom bloom,
        WarmUp warmUp) {

    private static final Duration LEAST_MARKER_LIFE = Duration.ofSeconds(30);

    /** Each is zero where it is off. */
    public record Refresh(Duration after, Duration localAfter, Duration softTimeout) {}

    /** Each is {@link Integer#MAX_VALUE} where it is off. */
    public record Limits(int concurrent, int perSecond, int queued) {}

    /** There is no filter for 0 keys, and no schedule for an interval of zero. */
    public record Bloom(int expectedKeys, double errorRate, Duration rebuildInterval) {}

    /** Off for 0 keys. */
    public record WarmUp(int keys, int perSecond) {}

    /** When a load inside a transaction is shared. */
    public enum InTransaction {
        COMMIT,
        SHARE
    }

    /** How a node learns of another's eviction. */
    public enum Consistency {
        BROADCAST,
        TTL,
        VERSION
    }

    /** Whether a local entry that was made under these settings suits the others too. */
    public boolean keepsEntriesLike(CacheSettings other) {
        return entryRules().equals(other.entryRules());
    }

    private List<Object> entryRules() {
        return List.of(ttl, localTtl, nullTtl, enabled, localEnabled, refresh.after(), refresh.localAfter());
    }

    /** How long Redis remembers an eviction, and so the age past which a transaction's loads are not stored. */
    public Duration markerLife() {
        return longer(LEAST_MARKER_LIFE, secondEvictDelay);
    }

    /** How long a live loader's lease is renewed, and how long a put's token lasts. */
    public Duration longestLease() {
        return longer(lockTimeout, lockWait).multipliedBy(4);
    }

    static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
