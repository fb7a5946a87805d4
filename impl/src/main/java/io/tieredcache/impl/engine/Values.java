package io.tieredcache.impl.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tieredcache.ValueCodec;
import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.local.LocalEntry;
import io.tieredcache.impl.redis.Entries.Content;
import io.tieredcache.impl.redis.EntryTags;
import io.tieredcache.impl.redis.Envelope;
import io.tieredcache.impl.value.Snapshot;
import io.tieredcache.impl.value.UnstorableValueException;
import io.tieredcache.impl.value.ValueModel;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns one cache's results into what its tiers hold, with their lives, and back. */
final class Values {
    private static final Snapshot NO_VALUE = new Snapshot(Absent.VALUE, true, 0);
    private static final Snapshot NO_OPTIONAL = new Snapshot(Absent.OPTIONAL, true, 0);
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] NOTHING = {};
    /** Stands ahead of a codec's bytes, so that they are never taken for one of the two above. */
    private static final byte CODED = '#';

    private static final int WATCH_BYTES = 72;

    private final Cache cache;
    private final ValueModel model;
    private final @Nullable ValueCodec<Object> codec;

    Values(Cache cache, Definition definition) {
        this.cache = cache;
        this.model = definition.values();
        this.codec = definition.codec() == null ? null : definition.codec().get();
    }

    boolean holdEntities() {
        return model.holdsEntities();
    }

    /** What a caller is given. */
    Object view(Object stored, boolean immutable) {
        return immutable ? stored : model.copy(stored);
    }

    Object view(Snapshot value) {
        return view(value.value(), value.immutable());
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
    Content content(Snapshot value, EntryTags tags) {
        CacheSettings settings = cache.settings;
        if (value.value() instanceof Absent absent) {
            long life = settings.nullTtl().toMillis();
            // A jitter given as a duration is meant for ttl, and could dwarf null-ttl.
            return new Content(
                    absent == Absent.VALUE ? NULL : NOTHING,
                    tags,
                    Math.min(2 * life, settings.jitter().addTo(life)),
                    0);
        }
        byte[] payload = encode(value, settings.maxValueBytes());
        return payload == null
                ? Content.NONE
                : new Content(
                        payload,
                        tags,
                        settings.jitter().addTo(settings.ttl().toMillis()),
                        settings.backupTtl().isZero()
                                ? 0
                                : settings.jitter().addTo(settings.backupTtl().toMillis()));
    }

    /**
     * Returns null for an entry of another generation, a damaged one, and one that is past a life shortened since.
     *
     * @param origin the stamp of the server that holds the original
     */
    @Nullable
    Entry open(Envelope envelope, long generation, long origin, boolean backup, long sentAt) {
        Envelope.Verdict verdict = envelope.judge(generation);
        Snapshot value = verdict == Envelope.Verdict.GOOD ? decode(envelope.bytes(), envelope.payloadOffset()) : null;
        if (value == null) {
            if (verdict != Envelope.Verdict.OUTDATED) {
                cache.counters.damagedEntries.increment();
            }
            return null;
        }
        CacheSettings settings = cache.settings;
        Duration life =
                backup ? settings.backupTtl() : value.value() instanceof Absent ? settings.nullTtl() : settings.ttl();
        long allowed = settings.jitter().longest(life.toMillis());
        long left = allowed - envelope.ageMillis();
        if (left <= 0 && envelope.wholeLifeMillis() > allowed) {
            return null;
        }
        return new Entry(
                value,
                requireNonNull(cache.remote).validAt(sentAt),
                sentAt,
                Math.min(envelope.lifeMillis(), left),
                backup ? Entry.BACKUP_AGE : envelope.ageMillis(),
                backup ? 0 : Envelope.bind(envelope.id(), origin),
                envelope.tags(),
                sentAt);
    }

    /** The entry for the local tier, or null if it would hold none. */
    @Nullable
    LocalEntry localEntry(Object key, Entry entry) {
        CacheSettings settings = cache.settings;
        long from = entry.lifeFrom();
        long life = Math.min(
                entry.validAt() - from + settings.localTtl().toNanos(),
                TimeUnit.MILLISECONDS.toNanos(entry.lifeMillis()));
        if (life <= 0 || !settings.localEnabled() || !settings.enabled()) {
            return null;
        }
        CacheSettings.Refresh refresh = settings.refresh();
        long untilOld = entry.isOld(settings)
                ? 0
                : refresh.after().isZero()
                        ? life
                        : Math.min(
                                life,
                                refresh.after().minusMillis(entry.ageMillis()).toNanos());
        long untilRenewal = refresh.localAfter().isZero() || cache.remote == null
                ? untilOld
                : Math.min(untilOld, refresh.localAfter().toNanos());
        Snapshot value = entry.value();
        long bytes = value.heapBytes() + KeyFormat.weigh(key);
        if (untilRenewal == life && entry.tags().isEmpty()) {
            return new LocalEntry(value.value(), value.immutable(), from + life, weight(bytes), entry.revision());
        }
        bytes += WATCH_BYTES + (long) Integer.BYTES * entry.tags().cells().length;
        return new WatchedEntry(entry, from + life, weight(bytes), from + untilRenewal, from + untilOld);
    }

    private static int weight(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, bytes);
    }

    private byte @Nullable [] encode(Snapshot value, int maxBytes) {
        try {
            if (codec == null) {
                return model.encode(value, maxBytes);
            }
            byte[] bytes = codec.encode(view(value));
            if (bytes.length <= maxBytes) {
                return ByteBuffer.allocate(1 + bytes.length)
                        .put(CODED)
                        .put(bytes)
                        .array();
            }
        } catch (UnstorableValueException e) {
            if (!e.tooLarge()) {
                cache.unstorable("result", String.valueOf(e.getMessage()));
                return null;
            }
        } catch (Exception | StackOverflowError e) {
            // Its message may hold values.
            cache.unstorable("result", "its ValueCodec threw " + e.getClass().getName());
            return null;
        }
        cache.unstorable("large result", "it is larger than max-value-size, " + maxBytes + " bytes");
        return null;
    }

    private @Nullable Snapshot decode(byte[] bytes, int from) {
        if (bytes.length == from) {
            return NO_OPTIONAL;
        }
        if (Arrays.equals(bytes, from, bytes.length, NULL, 0, NULL.length)) {
            return NO_VALUE;
        }
        try {
            return codec == null
                    ? model.decode(bytes, from, bytes.length - from)
                    : model.snapshot(codec.decode(Arrays.copyOfRange(bytes, from + 1, bytes.length)));
        } catch (Exception | StackOverflowError damaged) {
            return null;
        }
    }
}
