package io.tieredcache.impl.config;

import io.tieredcache.impl.config.CacheSettings.Consistency;
import io.tieredcache.impl.config.CacheSettings.InTransaction;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Every option of a cache. */
public final class CacheOptions {
    public static final int MOST_SHARDS = 1024;
    public static final int MOST_FILTERED_KEYS = 100_000_000;
    static final int UNLIMITED = Integer.MAX_VALUE;
    static final Duration NEVER = Duration.ofMillis(Long.MAX_VALUE);

    static final Option<Duration> TTL =
            new Option<>("ttl", "5m", Parsers.or("never", CacheOptions.NEVER, Parsers.durationFrom(1)));
    static final Option<Jitter> JITTER = new Option<>("jitter", "20%", Parsers::jitter);
    static final Option<Duration> LOCAL_TTL = new Option<>("local-ttl", "30s", Parsers::duration);
    static final Option<Long> LOCAL_MAX_SIZE = new Option<>("local-max-size", null, Parsers.sizeUpTo("1024GB"));
    static final Option<Integer> LOCAL_MAX_ENTRIES =
            new Option<>("local-max-entries", null, Parsers.integer(1, Integer.MAX_VALUE));
    static final Option<Duration> NULL_TTL = new Option<>("null-ttl", "60s", Parsers::duration);
    public static final Option<Duration> BACKUP_TTL = new Option<>("backup-ttl", "1h", Parsers.durationFrom(1));
    public static final Option<Integer> SHARDS = new Option<>("shards", null, Parsers.integer(1, MOST_SHARDS));
    static final Option<Duration> LOCK_TIMEOUT = new Option<>("lock-timeout", "5s", Parsers.durationFrom(200));
    static final Option<Duration> LOCK_WAIT = new Option<>("lock-wait", "30s", Parsers.durationFrom(1));
    static final Option<InTransaction> IN_TRANSACTION =
            new Option<>("in-transaction", "commit", Parsers.oneOf(InTransaction.class));
    static final Option<Consistency> CONSISTENCY =
            new Option<>("consistency", "broadcast", Parsers.oneOf(Consistency.class));
    static final Option<Duration> SECOND_EVICT_DELAY = new Option<>("second-evict-delay", "500ms", Parsers::duration);
    static final Option<Long> MAX_VALUE_SIZE = new Option<>("max-value-size", "1MB", Parsers.sizeUpTo("256MB"));
    static final Option<String> VERSION = new Option<>("version", null, text -> text);
    static final Option<Boolean> ENABLED = new Option<>("enabled", "true", Parsers::flag);
    static final Option<Boolean> LOCAL_ENABLED = new Option<>("local-enabled", "true", Parsers::flag);
    static final Option<Boolean> REMOTE_ENABLED = new Option<>("remote-enabled", "true", Parsers::flag);

    static final Option<Duration> REFRESH_AFTER = new Option<>("refresh-after", "off", Parsers::durationOrOff);
    static final Option<Duration> LOCAL_REFRESH_AFTER =
            new Option<>("local-refresh-after", "off", Parsers::durationOrOff);
    static final Option<Duration> SOFT_TIMEOUT = new Option<>("soft-timeout", "off", Parsers::durationOrOff);
    static final Option<Integer> MAX_CONCURRENT_LOADS = new Option<>("max-concurrent-loads", "64", limit(1));
    static final Option<Integer> MAX_LOAD_RATE = new Option<>("max-load-rate", "off", Parsers.perSecond(limit(1)));
    static final Option<Integer> MAX_QUEUED_LOADS = new Option<>("max-queued-loads", "off", limit(0));
    static final Option<Integer> BLOOM_EXPECTED_KEYS =
            new Option<>("bloom-expected-keys", "off", Parsers.or("off", 0, Parsers.integer(1, MOST_FILTERED_KEYS)));
    static final Option<Double> BLOOM_ERROR_RATE = new Option<>("bloom-error-rate", "1%", Parsers::errorRate);
    static final Option<Duration> BLOOM_REBUILD_INTERVAL =
            new Option<>("bloom-rebuild-interval", "1h", Parsers::durationOrOff);
    static final Option<Integer> WARM_UP_KEYS =
            new Option<>("warm-up-keys", "100000", Parsers.or("off", 0, Parsers.integer(0, 1_000_000)));
    static final Option<Integer> WARM_UP_RATE = new Option<>("warm-up-rate", "20000", Parsers.perSecond(limit(1)));

    private CacheOptions() {}

    private static Function<String, Integer> limit(int least) {
        return Parsers.or("off", UNLIMITED, Parsers.integer(least, 1_000_000_000));
    }

    /** The options that are followed at run time. */
    public static List<Option<?>> switchable() {
        return List.of(
                ENABLED,
                LOCAL_ENABLED,
                REMOTE_ENABLED,
                TTL,
                JITTER,
                LOCAL_TTL,
                NULL_TTL,
                BACKUP_TTL,
                REFRESH_AFTER,
                LOCAL_REFRESH_AFTER,
                SOFT_TIMEOUT,
                MAX_CONCURRENT_LOADS,
                MAX_LOAD_RATE,
                MAX_QUEUED_LOADS);
    }

    public static List<Option<?>> all() {
        return List.of(
                TTL,
                JITTER,
                LOCAL_TTL,
                LOCAL_MAX_SIZE,
                LOCAL_MAX_ENTRIES,
                NULL_TTL,
                BACKUP_TTL,
                SHARDS,
                LOCK_TIMEOUT,
                LOCK_WAIT,
                IN_TRANSACTION,
                CONSISTENCY,
                SECOND_EVICT_DELAY,
                MAX_VALUE_SIZE,
                VERSION,
                ENABLED,
                LOCAL_ENABLED,
                REMOTE_ENABLED,
                REFRESH_AFTER,
                LOCAL_REFRESH_AFTER,
                SOFT_TIMEOUT,
                MAX_CONCURRENT_LOADS,
                MAX_LOAD_RATE,
                MAX_QUEUED_LOADS,
                BLOOM_EXPECTED_KEYS,
                BLOOM_ERROR_RATE,
                BLOOM_REBUILD_INTERVAL,
                WARM_UP_KEYS,
                WARM_UP_RATE);
    }
}
