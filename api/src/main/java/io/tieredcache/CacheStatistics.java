package io.tieredcache;

import java.time.Duration;

/**
 * One cache's figures on one node, counted since deployment. Each key that a call asks for is a local hit, a Redis
 * hit, a backup hit, a null hit, filtered, a miss or refused.
 *
 * @param localHits calls answered from Caffeine
 * @param redisHits calls answered from Redis
 * @param backupHits calls answered from the backup of a {@link DualKey} entry
 * @param nullHits calls answered with a cached null or empty {@code Optional}, from either tier
 * @param filtered calls that the Bloom filter answered
 * @param refused calls that got the fallback or a {@link CacheOverloadedException}
 * @param misses calls that ran the method, or shared the result of a call that did
 * @param loads runs of the method, background refreshes included
 * @param loadFailures loads that threw
 * @param loadTime the time spent in loads
 * @param batchLoads loads that were given several keys at once
 * @param batchKeys the keys of those loads
 * @param lockWaits calls that waited for another's load
 * @param queuedLoads loads that wait for the load limits now
 * @param refreshes entries loaded anew while their old value was served
 * @param refreshFailures refreshes that threw or were refused
 * @param refusedStores results left unstored because an eviction may have outdated them
 * @param unstorableResults results left unstored because of their size, their content or their key
 * @param damagedEntries entries in Redis that could not be read
 * @param evictions keys evicted and caches cleared by this node
 * @param tagEvictions evictions by this node of a tag that this cache declares
 * @param puts values that this node wrote through
 * @param sizeEvictions entries that Caffeine dropped to stay within its bounds
 * @param expirations entries that Caffeine dropped at the end of their life
 * @param localDrops times that Caffeine was emptied because an eviction may have been missed
 * @param queuedEvictions evictions that Redis has yet to acknowledge
 * @param localEntries entries in Caffeine now
 * @param localBytes their estimated heap
 * @param localMaxBytes the heap that they may fill now
 * @param warmedEntries entries fetched from Redis at the start
 * @param filterBuilds Bloom filters that this node built
 * @param filterBytes the size of the Bloom filter in use; 0 while none is trusted
 */
public record CacheStatistics(
        long localHits,
        long redisHits,
        long backupHits,
        long nullHits,
        long filtered,
        long refused,
        long misses,
        long loads,
        long loadFailures,
        Duration loadTime,
        long batchLoads,
        long batchKeys,
        long lockWaits,
        long queuedLoads,
        long refreshes,
        long refreshFailures,
        long refusedStores,
        long unstorableResults,
        long damagedEntries,
        long evictions,
        long tagEvictions,
        long puts,
        long sizeEvictions,
        long expirations,
        long localDrops,
        long queuedEvictions,
        long localEntries,
        long localBytes,
        long localMaxBytes,
        long warmedEntries,
        long filterBuilds,
        long filterBytes) {}
