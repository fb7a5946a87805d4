package io.tieredcache.bench.subject;

import io.tieredcache.bench.data.Database;
import io.tieredcache.bench.data.Shape;
import java.time.Duration;
import java.util.Map;

/**
 * What a subject starts with.
 *
 * @param localEntries bounds a peer's local tier
 * @param options the options of TieredCache's cache that differ from the defaults
 */
public record Settings(
        RedisSite redis,
        Database database,
        Tiers tiers,
        Shape shape,
        Usage usage,
        int localEntries,
        Map<String, String> options) {
    /** TieredCache's default lives, which the peers get too. */
    static final int TTL_SECONDS = 300;

    static final int LOCAL_TTL_SECONDS = 30;
    static final Duration TTL = Duration.ofSeconds(TTL_SECONDS);
    static final Duration LOCAL_TTL = Duration.ofSeconds(LOCAL_TTL_SECONDS);

    public Settings withLocalLimit(long bytes, int entries) {
        return new Settings(
                redis, database, tiers, shape, usage, entries, Map.of("local-max-size", bytes / 1024 + "KB"));
    }
}
