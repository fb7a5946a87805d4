package io.tieredcache.impl.engine;

import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.EntryTags;

/** A local entry that a hit has to look at more closely: it has tags, or will be due for renewal. */
final class WatchedEntry extends LocalEntry {
    final EntryTags tags;
    final long tagsAt;
    /** From then on a read has it fetched from Redis again; never if it is the entry's end. */
    private final long renewAt;
    /** From then on the value is old, and is loaded anew. */
    private final long oldAt;

    WatchedEntry(Entry entry, long expiresAt, int bytes, long renewAt, long oldAt) {
        super(entry.value().value(), entry.value().immutable(), expiresAt, bytes, entry.revision());
        this.tags = entry.tags();
        this.tagsAt = entry.tagsAt();
        this.renewAt = renewAt;
        this.oldAt = oldAt;
    }

    boolean isDue() {
        return renewAt != expiresAt() && System.nanoTime() - renewAt >= 0;
    }

    boolean isOld() {
        return oldAt != expiresAt() && System.nanoTime() - oldAt >= 0;
    }
}
