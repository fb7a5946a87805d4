package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.value.Snapshot;

/**
 * A value on its way into the local tier. Moments are {@link System#nanoTime()}s.
 *
 * @param validAt when it was last known to be true, which is where {@code local-ttl} counts from
 * @param lifeFrom where its life and its age in Redis count from
 * @param revision names the write in Redis that it came from
 * @param tagsAt a moment since which any eviction of its tags voids it
 */
record Entry(
        Snapshot value,
        long validAt,
        long lifeFrom,
        long lifeMillis,
        long ageMillis,
        long revision,
        EntryTags tags,
        long tagsAt) {
    /** The age of a backup, whose refresh is always due. */
    static final long BACKUP_AGE = Long.MAX_VALUE;

    boolean isOld(CacheSettings settings) {
        long refreshAfter = settings.refresh().after().toMillis();
        return ageMillis == BACKUP_AGE || (refreshAfter > 0 && ageMillis >= refreshAfter);
    }

    Entry cutTo(long millis) {
        return new Entry(value, validAt, lifeFrom, Math.min(lifeMillis, millis), ageMillis, revision, tags, tagsAt);
    }
}
