package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.redis.KeyNames;
import io.tieredcache.impl.redis.Redis;
import io.tieredcache.impl.redis.TextHash;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The namespace's tags on this node. Evicting one deletes nothing: it takes the next number of the tags' control record
 * and notes it in the tag's cell. An entry carries the last number from before its value was read, so a reader of Redis
 * asks for its cells and compares. Local entries compare moments instead, with those at which this node heard of an
 * eviction. Tags that share a cell evict each other, which costs a load and is never wrong.
 */
public final class Tags {
    static final String NAME = "#tags";

    private final Node node;
    private final Markers markers =
            new Markers(new Markers.Table(Integer.numberOfTrailingZeros(EntryTags.CELLS)), NAME);
    private final @Nullable Shared shared;

    private final class Shared implements Removals, Follower {
        final Redis redis;
        final ControlRecord record;
        final Evictor evictor;

        Shared(Redis redis) {
            this.redis = redis;
            record = new ControlRecord(redis, new KeyNames(redis, NAME), NAME, true);
            evictor = new Evictor(redis, new Control(this, redis, record, 0), this);
        }

        @Override
        public Call<ControlRecord.State> announcement(List<String> cells, int shardsRemoved) {
            return record.announceTags(cells);
        }

        @Override
        public void heard(String cell) {
            if (cell.matches("\\d{1,9}")) {
                markers.mark(Integer.valueOf(cell));
            }
        }

        @Override
        public void announced(String cell) {
            heard(cell);
        }

        @Override
        public void forgetAll(boolean missed) {
            markers.markAll(System.nanoTime());
        }

        @Override
        public void wasClearedAt(long moment) {
            markers.markAll(moment);
        }
    }

    Tags(Node node) {
        this.node = node;
        shared = node.redis == null ? null : new Shared(node.redis);
    }

    static int cellOf(String tag) {
        return (int) (TextHash.of(tag) & (EntryTags.CELLS - 1));
    }

    /** The caches that give a tag of this name. */
    public List<Cache> carriersOf(String name) {
        return node.caches().stream()
                .filter(cache -> cache.tagger != null && cache.tagger.declares(name))
                .toList();
    }

    /** Tells the caller's transaction, if there is one, that it is about to change what has these tags of one name. */
    public boolean willEvict(String name, Collection<String> tags) {
        Transaction transaction = node.transactions.join();
        return transaction != null && transaction.evictTags(this, name, tags);
    }

    /** Evicts now, or when the caller's transaction commits. */
    public void evict(String name, Collection<String> tags) {
        if (!willEvict(name, tags)) {
            evictNow(name, tags);
        }
    }

    /** Evicts even inside a transaction, and returns whether Redis, if there is one, has acknowledged it. */
    public boolean evictNow(String name, Collection<String> tags) {
        try {
            return shared == null || shared.evictor.evict(cellTexts(tags));
        } finally {
            mark(name, tags);
        }
    }

    /** Evicts on this node at once, and leaves Redis to the background. */
    public void evictSoon(String name, Collection<String> tags) {
        if (shared != null) {
            cellTexts(tags).forEach(shared.evictor::enqueue);
        }
        mark(name, tags);
    }

    @Nullable
    Evictor evictor() {
        return shared == null ? null : shared.evictor;
    }

    @Nullable
    Control control() {
        return shared == null ? null : shared.evictor.control;
    }

    int queueLength() {
        return shared == null ? 0 : shared.evictor.queueLength();
    }

    /** To be read after the generation, and before the value. */
    long clock() {
        return shared == null ? 0 : shared.evictor.control.clock();
    }

    /** The later of a moment and the last eviction, known here, of any of the tags. */
    long lastEviction(EntryTags tags, long atLeast) {
        long last = atLeast;
        for (int cell : tags.cells()) {
            last = Markers.later(markers.lastEviction(cell), last);
        }
        return last;
    }

    /** Asks Redis once, and returns the test of whether an entry with any of these tags is still good. */
    Predicate<EntryTags> check(List<EntryTags> all) {
        int[] cells = all.stream()
                .flatMapToInt(tags -> Arrays.stream(tags.cells()))
                .distinct()
                .toArray();
        if (cells.length == 0 || shared == null) {
            return EntryTags::isEmpty;
        }
        long era = shared.redis.era();
        Long generation = shared.evictor.control.generation();
        // Before Redis is asked: a replay in between would empty the queue after an answer that lacks it.
        int[] trusted = queueLength() == 0
                ? cells
                : Arrays.stream(cells)
                        .filter(cell -> !shared.evictor.isQueued(Integer.toString(cell)))
                        .toArray();
        Map<Integer, Long> evicted =
                generation == null ? null : shared.redis.run(shared.record.lastEvictions(trusted, generation));
        if (evicted == null || era != shared.redis.era()) {
            return EntryTags::isEmpty;
        }
        return tags -> {
            for (int cell : tags.cells()) {
                if (evicted.getOrDefault(cell, Long.MAX_VALUE) > tags.clock()) {
                    return false;
                }
            }
            return true;
        };
    }

    private void mark(String name, Collection<String> tags) {
        tags.forEach(tag -> markers.mark(cellOf(tag)));
        carriersOf(name).forEach(cache -> cache.counters.tagEvictions.add(tags.size()));
    }

    private static List<String> cellTexts(Collection<String> tags) {
        return tags.stream()
                .map(tag -> Integer.toString(cellOf(tag)))
                .distinct()
                .toList();
    }
}
