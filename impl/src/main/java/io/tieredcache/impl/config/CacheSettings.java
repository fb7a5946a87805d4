package io.tieredcache.impl.config;

import java.time.Duration;

/**
 * The settings in force for one cache.
 *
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
        boolean remoteEnabled) {

    private static final Duration LEAST_MARKER_LIFE = Duration.ofSeconds(30);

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

    /** How long Redis remembers an eviction, and so the age past which a transaction's loads are not stored. */
    public Duration markerLife() {
        return longer(LEAST_MARKER_LIFE, secondEvictDelay);
    }

    /** How long a live loader's lease is renewed, and how long a put's token lasts. */
    public Duration longestLease() {
        return longer(lockTimeout, lockWait).multipliedBy(4);
    }

    private static Duration longer(Duration a, Duration b) {
        return a.compareTo(b) >= 0 ? a : b;
    }
}
