package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings.Consistency;
import io.tieredcache.impl.redis.Address;
import io.tieredcache.impl.redis.Call;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.Entries;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.redis.KeyNames;
import io.tieredcache.impl.redis.Redis;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of a cache that exist only with Redis. */
final class Remote implements Removals, Follower {
    private static final int COLD_AFTER_MISSES = 32;

    /** Polls are too rare for a shorter {@code local-ttl} to count from them, and a lost broadcast may take longer to notice. */
    private static final long LEAST_TRUST_NANOS = Duration.ofSeconds(1).toNanos();

    final Redis redis;
    final KeyNames names;
    final Entries entries;
    final Control control;
    final Evictor evictor;
    private final Cache cache;
    private final ControlRecord record;
    /** A hint, so threads may race on it. */
    private int missesInARow;

    Remote(Cache cache, Redis redis, String shape) {
        this.cache = cache;
        this.redis = redis;
        names = new KeyNames(redis, cache.name());
        entries = new Entries(redis, cache.settings, shape);
        record = new ControlRecord(redis, names, cache.name(), cache.settings.consistency() != Consistency.TTL);
        control = new Control(this, redis, record, cache.settings.shards());
        evictor = new Evictor(redis, control, this);
    }

    /** Whether a plain read is likely to be wasted. Asking for the lease finds an entry too, at more cost to Redis. */
    boolean expectsMisses() {
        return missesInARow >= COLD_AFTER_MISSES;
    }

    void sawMiss() {
        if (!expectsMisses()) {
            missesInARow++;
        }
    }

    void sawHit() {
        if (missesInARow != 0) {
            missesInARow = 0;
        }
    }

    /** Whether the control record must be read ahead of its turn, since {@code local-ttl} is short and counts from that. */
    boolean needsPoll() {
        long localTtl = cache.settings.localTtl().toNanos();
        return System.nanoTime() - control.inStepAt() > (cache.filter == null ? trustIn(localTtl) : localTtl) / 2;
    }

    /**
     * Where {@code local-ttl} counts from for what Redis vouched for at that moment. A clear that this node did not hear of
     * shows only in a poll, and the next one may fail.
     */
    long validAt(long sentAt) {
        long localTtl = cache.settings.localTtl().toNanos();
        long polledAt = control.inStepAt() + trustIn(localTtl) - localTtl;
        return polledAt - sentAt < 0 ? polledAt : sentAt;
    }

    /** How long a poll is good for. */
    private long trustIn(long localTtl) {
        return record.broadcasts() ? Math.max(localTtl, LEAST_TRUST_NANOS) : localTtl;
    }

    /** What entries are sealed with; null if Redis can't be used for now. */
    @Nullable
    Long generation() {
        return bindTags(Control::generation);
    }

    /** The last that is known, without asking Redis. */
    @Nullable
    Long knownGeneration() {
        return bindTags(Control::knownGeneration);
    }

    private @Nullable Long bindTags(Function<Control, @Nullable Long> generationOf) {
        Long own = generationOf.apply(control);
        Control tags = cache.tagger == null ? null : cache.tagger.tags.control();
        if (own == null || tags == null) {
            return own;
        }
        Long ofTags = generationOf.apply(tags);
        return ofTags == null ? null : Long.valueOf(Envelope.bind(own, ofTags));
    }

    @Override
    public List<Call<Boolean>> entry(String text) {
        return List.of(entries.evict(names.entry(text)));
    }

    @Override
    public List<Call<Boolean>> salvage(String text) {
        return redis.isCluster() ? List.of(entries.evictKeyByKey(names.entry(text))) : List.of();
    }

    @Override
    public List<Call<Boolean>> shards(String text, int from, int to) {
        Address entry = names.entry(text);
        return IntStream.range(from, to)
                .mapToObj(index -> entries.evictShard(names.shard(entry, index)))
                .toList();
    }

    @Override
    public Call<ControlRecord.State> announcement(List<String> texts, int shardsRemoved) {
        return record.announce(texts, shardsRemoved);
    }

    @Override
    public void heard(String text) {
        cache.mayExist(text);
        Object key = cache.keys.parse(text);
        if (key != null) {
            cache.flights.evict(key);
        }
    }

    @Override
    public void announced(String text) {
        cache.mayExist(text);
    }

    @Override
    public void forgetAll(boolean missed) {
        cache.forgetAll(missed);
    }

    @Override
    public void wasClearedAt(long moment) {
        cache.markers.markAll(moment);
    }
}
