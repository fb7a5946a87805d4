package io.tieredcache.impl.observe;

import io.tieredcache.KeyHits;
import io.tieredcache.Setting;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One application's caches in JMX, in open types alone. A key is given as its text in Redis, with its scope. The methods
 * do what those of {@link io.tieredcache.TieredCaches} do, but at once, whatever transaction the caller is in.
 */
public interface CachesMXBean {

    /** A {@link io.tieredcache.KeyReport} in milliseconds. */
    record Tiers(
            @Nullable String redisKey,
            boolean redisReached,
            @Nullable Long localMillis,
            @Nullable Long redisMillis,
            @Nullable Long backupMillis,
            boolean filtered) {}

    List<String> getCaches();

    boolean isWarm();

    RedisState getRedis();

    /** Returns the cache's metrics by name; an outcome or cause is the name's last part. */
    Map<String, Long> statistics(String cache);

    Map<String, Setting> settings(String cache);

    List<KeyHits> hottestKeys(String cache, int limit);

    Tiers inspect(String cache, String key);

    /** Returns false if Redis has yet to acknowledge it. */
    boolean evict(String cache, String key);

    /** Returns false if Redis has yet to acknowledge it. */
    boolean clear(String cache);

    void set(String cache, String option, String value);

    void reset(String cache, String option);
}
