package io.tieredcache.impl.observe;

import io.tieredcache.CacheStatistics;
import io.tieredcache.impl.engine.RedisStatistics;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * One metric, under the same name in every metrics system.
 *
 * @param <S> the statistics that it is read from
 * @param counts true for a counter, false for a gauge
 * @param tags besides the application and the cache
 */
public record Figure<S>(
        String name, String description, boolean counts, Map<String, String> tags, ToLongFunction<S> value) {

    static final String APPLICATION = "application";
    static final String CACHE = "cache";

    public static List<Figure<CacheStatistics>> ofEachCache() {
        return List.of(
                requests("local", CacheStatistics::localHits),
                requests("redis", CacheStatistics::redisHits),
                requests("backup", CacheStatistics::backupHits),
                requests("null", CacheStatistics::nullHits),
                requests("filtered", CacheStatistics::filtered),
                requests("refused", CacheStatistics::refused),
                requests("miss", CacheStatistics::misses),
                counter("loads", "Runs of the method", CacheStatistics::loads),
                counter("load.failures", "Runs of the method that threw", CacheStatistics::loadFailures),
                time("load", "Time spent in the method", CacheStatistics::loadTime),
                counter("batch.loads", "Runs of the method for several keys at once", CacheStatistics::batchLoads),
                counter("batch.keys", "Keys given to those runs", CacheStatistics::batchKeys),
                counter("lock.waits", "Calls that waited for another's load", CacheStatistics::lockWaits),
                gauge("queued.loads", "Loads that wait for the load limits", CacheStatistics::queuedLoads),
                counter(
                        "refreshes",
                        "Entries loaded anew while their old value was served",
                        CacheStatistics::refreshes),
                counter("refresh.failures", "Refreshes that threw or were refused", CacheStatistics::refreshFailures),
                counter("stores.refused", "Results that an eviction may have outdated", CacheStatistics::refusedStores),
                counter("stores.skipped", "Results that can't be stored", CacheStatistics::unstorableResults),
                counter("damaged", "Entries in Redis that could not be read", CacheStatistics::damagedEntries),
                counter("puts", "Values written through", CacheStatistics::puts),
                evictions("explicit", CacheStatistics::evictions),
                evictions("tag", CacheStatistics::tagEvictions),
                evictions("size", CacheStatistics::sizeEvictions),
                evictions("expired", CacheStatistics::expirations),
                gauge(
                        "queued.evictions",
                        "Evictions that Redis has yet to acknowledge",
                        CacheStatistics::queuedEvictions),
                counter("local.drops", "Times that Caffeine was emptied after a fault", CacheStatistics::localDrops),
                gauge("local.entries", "Entries in Caffeine", CacheStatistics::localEntries),
                gauge("local.bytes", "Estimated heap of the entries in Caffeine", CacheStatistics::localBytes),
                gauge("local.max.bytes", "Heap that the entries in Caffeine may fill", CacheStatistics::localMaxBytes),
                counter("warmed", "Entries fetched from Redis at the start", CacheStatistics::warmedEntries),
                counter("filter.builds", "Bloom filters built", CacheStatistics::filterBuilds),
                gauge("filter.bytes", "Size of the Bloom filter in use", CacheStatistics::filterBytes));
    }

    public static List<Figure<RedisStatistics>> ofRedis() {
        return List.of(
                counter("redis.requests", "Requests to Redis, each of one or more calls", RedisStatistics::requests),
                time("redis", "Time spent in requests to Redis", RedisStatistics::time),
                counter("redis.errors", "Calls that Redis refused, or that did not reach it", RedisStatistics::errors),
                gauge(
                        "redis.breaker.open",
                        "1 while a primary is unknown or does not answer",
                        redis -> redis.healthy() ? 0 : 1));
    }

    private static Figure<CacheStatistics> requests(String outcome, ToLongFunction<CacheStatistics> value) {
        return new Figure<>(
                "tieredcache.requests", "Calls, by what answered them", true, Map.of("outcome", outcome), value);
    }

    private static Figure<CacheStatistics> evictions(String cause, ToLongFunction<CacheStatistics> value) {
        return new Figure<>("tieredcache.evictions", "Evictions, by their cause", true, Map.of("cause", cause), value);
    }

    /** MP Metrics counts in whole numbers, and exporters differ on a declared unit, so the name holds it. */
    private static <S> Figure<S> time(String name, String description, Function<S, Duration> value) {
        return counter(
                name + ".microseconds", description, source -> TimeUnit.MICROSECONDS.convert(value.apply(source)));
    }

    /** Takes the name without its {@code tieredcache.} prefix, as {@link #gauge} does. */
    public static <S> Figure<S> counter(String name, String description, ToLongFunction<S> value) {
        return new Figure<>("tieredcache." + name, description, true, Map.of(), value);
    }

    public static <S> Figure<S> gauge(String name, String description, ToLongFunction<S> value) {
        return new Figure<>("tieredcache." + name, description, false, Map.of(), value);
    }
}
