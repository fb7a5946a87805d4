package io.tieredcache.impl.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.value.DamagedValueException;
import io.tieredcache.impl.value.Snapshot;
import io.tieredcache.impl.value.UnstorableValueException;
import io.tieredcache.impl.value.ValueModel;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns one cache's results into what its tiers hold, with their lives, and back. */
final class Values {
    private static final Snapshot NO_VALUE = new Snapshot(Absent.VALUE, true, 0);
    private static final Snapshot NO_OPTIONAL = new Snapshot(Absent.OPTIONAL, true, 0);
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] NOTHING = {};

    private final Cache cache;
    private final ValueModel model;
    private final CacheSettings settings;

    Values(Cache cache, ValueModel model) {
        this.cache = cache;
        this.model = model;
        this.settings = cache.settings;
    }

    boolean holdEntities() {
        return model.holdsEntities();
    }

    /** What a caller is given. */
    Object view(Object stored, boolean immutable) {
        return immutable ? stored : model.copy(stored);
    }

    /** A private copy of a result; null, with a warning, if none can be made. */
    @Nullable
    Snapshot snapshot(Object result) {
        if (result instanceof Absent) {
            return result == Absent.VALUE ? NO_VALUE : NO_OPTIONAL;
        }
        try {
            return model.snapshot(result);
        } catch (UnstorableValueException e) {
            cache.unstorable("result", String.valueOf(e.getMessage()));
            return null;
        }
    }

    /** The value for Redis, with a freshly drawn life; {@link Content#NONE} if it is not to be stored. */
    Content content(Snapshot value) {
        if (value.value() instanceof Absent absent) {
            long life = settings.nullTtl().toMillis();
            // A jitter given as a duration is meant for ttl, and could dwarf null-ttl.
            return new Content(
                    absent == Absent.VALUE ? NULL : NOTHING,
                    Math.min(2 * life, settings.jitter().addTo(life)),
                    0);
        }
        try {
            return new Content(
                    model.encode(value, settings.maxValueBytes()),
                    settings.jitter().addTo(settings.ttl().toMillis()),
                    settings.backupTtl().isZero()
                            ? 0
                            : settings.jitter().addTo(settings.backupTtl().toMillis()));
        } catch (UnstorableValueException e) {
            cache.unstorable(
                    e.tooLarge() ? "large result" : "result",
                    e.tooLarge()
                            ? "it is larger than max-value-size, " + settings.maxValueBytes() + " bytes"
                            : String.valueOf(e.getMessage()));
            return Content.NONE;
        }
    }

    /** Returns null for an entry of another generation, and for a damaged one. */
    @Nullable
    Snapshot open(Envelope envelope, long generation) {
        Envelope.Verdict verdict = envelope.judge(generation);
        Snapshot value = verdict == Envelope.Verdict.GOOD ? decode(envelope.bytes()) : null;
        if (value == null && verdict != Envelope.Verdict.OUTDATED) {
            cache.counters.damagedEntries.increment();
        }
        return value;
    }

    /**
     * The entry for the local tier, or null if it would hold none.
     *
     * @param validAt when the value was last known to be true, which is where {@code local-ttl} counts from
     * @param lifeFrom where the life in Redis counts from
     */
    @Nullable
    LocalEntry localEntry(Object key, Snapshot value, long validAt, long lifeFrom, long lifeMillis, long revision) {
        long life =
                Math.min(validAt - lifeFrom + settings.localTtl().toNanos(), TimeUnit.MILLISECONDS.toNanos(lifeMillis));
        if (life <= 0 || !settings.localEnabled()) {
            return null;
        }
        int bytes = (int) Math.min(Integer.MAX_VALUE, value.heapBytes() + KeyFormat.weigh(key));
        return new LocalEntry(value.value(), value.immutable(), lifeFrom + life, bytes, revision);
    }

    private @Nullable Snapshot decode(byte[] bytes) {
        int from = Envelope.PAYLOAD_OFFSET;
        if (bytes.length == from) {
            return NO_OPTIONAL;
        }
        if (Arrays.equals(bytes, from, bytes.length, NULL, 0, NULL.length)) {
            return NO_VALUE;
        }
        try {
            return model.decode(bytes, from, bytes.length - from);
        } catch (DamagedValueException e) {
            return null;
        }
    }
}
