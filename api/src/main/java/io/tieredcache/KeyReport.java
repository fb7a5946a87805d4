package io.tieredcache;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which tiers hold a key, and for how much longer. A life is null where that tier has no entry that this node would use.
 *
 * @param redisKey the entry's name in Redis; null without Redis
 * @param redisReached false if Redis could not be asked, or is not trusted with this key until an eviction is replayed
 * @param local the life in this node's Caffeine
 * @param redis the main key's life
 * @param backup the life of a {@link DualKey} backup
 * @param filtered whether the Bloom filter refuses the key
 */
public record KeyReport(
        @Nullable String redisKey,
        boolean redisReached,
        @Nullable Duration local,
        @Nullable Duration redis,
        @Nullable Duration backup,
        boolean filtered) {}
