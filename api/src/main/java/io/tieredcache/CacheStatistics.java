package io.tieredcache;

import java.time.Duration;

/**
 * One cache's figures on one node, counted since deployment. A call that uses the cache is a local hit, a Redis hit, a
 * backup hit or a miss.
 *
 * @param localHits calls answered from Caffeine
 * @param redisHits calls answered from Redis
 * @param backupHits calls answered from the backup of a {@link DualKey} entry
 * @param misses calls that ran the method, or shared the result of a call that did
 * @param loads runs of the method, background refreshes included
 * @param loadFailures loads that threw
 * @param loadTime the time spent in loads
 * @param refusedStores results left unstored because an eviction may have outdated them
 * @param unstorableResults results left unstored because of their size, their content or their key
 * @param damagedEntries entries in Redis that could not be read
 * @param evictions keys evicted and caches cleared by this node
 * @param puts values that this node wrote through
 * @param sizeEvictions entries that Caffeine dropped to stay within its bounds
 * @param localDrops times that Caffeine was emptied because an eviction may have been missed
 * @param queuedEvictions evictions that Redis has yet to acknowledge
 * @param localEntries entries in Caffeine now
 * @param localBytes their estimated heap
 */
public record CacheStatistics(
        long localHits,
        long redisHits,
        long backupHits,
        long misses,
        long loads,
        long loadFailures,
        Duration loadTime,
        long refusedStores,
        long unstorableResults,
        long damagedEntries,
        long evictions,
        long puts,
        long sizeEvictions,
        long localDrops,
        long queuedEvictions,
        long localEntries,
        long localBytes) {}
