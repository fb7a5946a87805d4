package io.tieredcache.impl.observe;

import io.tieredcache.CacheStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * One metric of a cache.
 *
 * @param counts true for a counter, false for a gauge
 * @param tags besides {@code cache}
 */
public record Figure(
        String name,
        String description,
        boolean counts,
        Map<String, String> tags,
        ToLongFunction<CacheStatistics> value) {

    public static final String LOAD_TIME = "tieredcache.load.time";

    public static List<Figure> all() {
        return List.of(
                requests("local", CacheStatistics::localHits),
                requests("redis", CacheStatistics::redisHits),
                requests("backup", CacheStatistics::backupHits),
                requests("null", CacheStatistics::nullHits),
                requests("filtered", CacheStatistics::filtered),
                requests("refused", CacheStatistics::refused),
                requests("miss", CacheStatistics::misses),
                counter("lock.waits", "Calls that waited for another's load", CacheStatistics::lockWaits),
                gauge("queued.loads", "Loads that wait for the load limits", CacheStatistics::queuedLoads),
                counter(
                        "refreshes",
                        "Entries loaded anew while their old value was served",
                        CacheStatistics::refreshes),
                counter("refresh.failures", "Refreshes that threw or were refused", CacheStatistics::refreshFailures),
                counter("warmed", "Entries fetched from Redis at the start", CacheStatistics::warmedEntries),
                counter("filter.builds", "Bloom filters built", CacheStatistics::filterBuilds),
                gauge("filter.bytes", "Size of the Bloom filter in use", CacheStatistics::filterBytes),
                evictions("tag", CacheStatistics::tagEvictions),
                counter("loads", "Runs of the method", CacheStatistics::loads),
                counter("load.failures", "Runs of the method that threw", CacheStatistics::loadFailures),
                counter("stores.refused", "Results that an eviction may have outdated", CacheStatistics::refusedStores),
                counter("stores.skipped", "Results that can't be stored", CacheStatistics::unstorableResults),
                counter("damaged", "Entries in Redis that could not be read", CacheStatistics::damagedEntries),
                counter("puts", "Values written through", CacheStatistics::puts),
                evictions("explicit", CacheStatistics::evictions),
                evictions("size", CacheStatistics::sizeEvictions),
                counter("local.drops", "Times that Caffeine was emptied after a fault", CacheStatistics::localDrops),
                gauge(
                        "queued.evictions",
                        "Evictions that Redis has yet to acknowledge",
                        CacheStatistics::queuedEvictions),
                gauge("local.entries", "Entries in Caffeine", CacheStatistics::localEntries),
                gauge("local.bytes", "Estimated heap of the entries in Caffeine", CacheStatistics::localBytes));
    }

    private static Figure requests(String outcome, ToLongFunction<CacheStatistics> value) {
        return new Figure(
                "tieredcache.requests", "Calls, by what answered them", true, Map.of("outcome", outcome), value);
    }

    private static Figure evictions(String cause, ToLongFunction<CacheStatistics> value) {
        return new Figure("tieredcache.evictions", "Evictions, by their cause", true, Map.of("cause", cause), value);
    }

    private static Figure counter(String name, String description, ToLongFunction<CacheStatistics> value) {
        return new Figure("tieredcache." + name, description, true, Map.of(), value);
    }

    private static Figure gauge(String name, String description, ToLongFunction<CacheStatistics> value) {
        return new Figure("tieredcache." + name, description, false, Map.of(), value);
    }
}
