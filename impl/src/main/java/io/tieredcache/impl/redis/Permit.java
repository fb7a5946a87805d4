package io.tieredcache.impl.redis;

import org.jspecify.annotations.Nullable;

/**
 * The right to write one key, good until an eviction removes its token: a load's lease or a put's reservation.
 *
 * @param id names the holder, and the entry that it will write
 * @param generation the cache's, when the permit was asked for
 * @param stamp of the server that granted it
 * @param evictedAt the latest {@link System#nanoTime()} at which the key's last eviction can have been; null if Redis
 *     remembers none
 */
public record Permit(
        Address address,
        String token,
        long id,
        long generation,
        long stamp,
        @Nullable Long evictedAt) {

    /** Names the write that this permit leads to. */
    public long revision() {
        return Envelope.bind(id, stamp);
    }
}
