package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.BookmarkRecord;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The place in a log of changes up to which all evictions are done, and the lease that lets one node read on from there.
 * The lease only saves work: each position is true by itself, and evicting twice does no harm. Without Redis, every node
 * is a reader and keeps its own position. For one thread at a time, except {@link #lag}.
 */
public final class Bookmark {
    private final @Nullable BookmarkRecord record;
    private String position = "";
    private volatile long asOf = System.nanoTime();

    public Bookmark(Node node, String name) {
        record = node.redis == null ? null : new BookmarkRecord(node.redis, name);
    }

    /** Takes or renews the lease. Returns false if another node has it, or Redis can't be reached. */
    public boolean claim(Duration life) {
        return advance(life, "", System.nanoTime());
    }

    /**
     * Does what {@link #claim} does, and if that succeeds, saves the position.
     *
     * @param reachedAsOf the {@link System#nanoTime()} before which every change lies ahead of that position
     */
    public boolean advance(Duration life, String reached, long reachedAsOf) {
        if (record == null) {
            if (!reached.isEmpty()) {
                position = reached;
                asOf = reachedAsOf;
            }
            return true;
        }
        long sentAt = System.nanoTime();
        BookmarkRecord.State state = record.claim(life, reached, Duration.ofNanos(Math.max(0, sentAt - reachedAsOf)));
        if (state == null) {
            return false;
        }
        position = state.position();
        if (state.ageMillis() >= 0) {
            asOf = sentAt - Duration.ofMillis(state.ageMillis()).toNanos();
        }
        return state.granted();
    }

    public void release() {
        claim(Duration.ZERO);
    }

    /** As of the last claim; empty if there is none. */
    public String position() {
        return position;
    }

    /** The age of the oldest change that may not have been evicted, whichever node reads. */
    public Duration lag() {
        return Duration.ofNanos(Math.max(0, System.nanoTime() - asOf));
    }
}
