package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.CacheSettings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/**
 * The calls on one cache's entries. An entry is a string with an {@link Envelope} per format, class shape and
 * {@code version}: releases that run side by side don't overwrite each other, and one delete reaches them all.
 */
public final class Entries {
    private final Redis redis;
    private final CacheSettings settings;
    private final String shape;
    private final byte[] shapeBytes;
    private final Call.Decoder<Optional<Envelope>> finder;

    /** What a caller that missed is given: one of the three, or none while another holds the lease. */
    public record Offer(
            @Nullable Envelope entry,
            @Nullable Envelope backup,
            @Nullable Permit lease) {}

    /** A value on its way to Redis. A life of 0 leaves that key without a value. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Content(byte[] payload, EntryTags tags, long lifeMillis, long backupLifeMillis) {
        public static final Content NONE = new Content(new byte[0], EntryTags.NONE, 0, 0);

        /** The same for at most that long, without a backup. */
        public Content cutTo(long millis) {
            return new Content(payload, tags, Math.min(lifeMillis, millis), 0);
        }
    }

    /** Uses only those of the settings that can't change at run time. */
    public Entries(Redis redis, CacheSettings settings, String description) {
        this.redis = redis;
        this.settings = settings;
        this.shape = Bytes.sha1(Bytes.of("1:" + description + ":" + settings.version()))
                .substring(0, 16);
        this.shapeBytes = Bytes.of(shape);
        this.finder = (replies, from) -> replies.get(0) instanceof byte[] value
                ? Optional.ofNullable(Envelope.find(value, shapeBytes, from))
                : Optional.empty();
    }

    public Call<Optional<Envelope>> read(Address address) {
        return new Call<>(address.slot(), finder, Command.of(Protocol.Command.GET, address.name()))
                .orOnWrongType(Optional.empty());
    }

    public Call<Optional<Envelope>> readBackup(Address entry) {
        return read(new Address(entry.backup(), entry.slot()));
    }

    /** Whether the entry is still that {@linkplain Permit#revision revision}; false too if another release wrote last. */
    public Call<Boolean> holds(Address address, long revision) {
        return new Call<>(
                address.slot(),
                (replies, from) -> Envelope.beginsWith((byte[]) replies.get(0), shapeBytes, revision, from),
                Command.of(Protocol.Command.GETRANGE, address.name(), 0, Envelope.HEADER - 1));
    }

    /**
     * Asks for the entry or else its lease.
     *
     * @param rejected an entry to look past
     * @param takeOver whether to take the lease even from a live holder
     */
    public Call<Offer> acquire(
            Address entry,
            long generation,
            @Nullable Envelope rejected,
            boolean takesBackup,
            boolean takeOver,
            Duration life) {
        List<String> keys = takesBackup && !settings.backupTtl().isZero()
                ? List.of(entry.name(), entry.lease(), entry.marker(), entry.backup())
                : List.of(entry.name(), entry.lease(), entry.marker());
        return acquire(entry, keys, generation, rejected, takeOver, life);
    }

    /** A shard's lease is never refused: it only fences the copy against evictions. */
    public Call<Offer> acquireShard(Address shard, long generation, @Nullable Envelope rejected, Duration life) {
        return acquire(shard, List.of(shard.name(), shard.lease()), generation, rejected, true, life);
    }

    private Call<Offer> acquire(
            Address address,
            List<String> keys,
            long generation,
            @Nullable Envelope rejected,
            boolean takeOver,
            Duration life) {
        long id = redis.newId();
        return new Call<>(
                address.slot(),
                (replies, from) -> {
                    if (replies.get(0) instanceof byte[] token) {
                        return new Offer(
                                null, null, new Permit(address, Bytes.text(token), id, generation, from.stamp(), null));
                    }
                    List<?> reply = (List<?>) replies.get(0);
                    if (reply.get(0) instanceof byte[] bytes) {
                        Envelope found = new Envelope(bytes, from);
                        return (Long) reply.get(1) == 0 ? new Offer(found, null, null) : new Offer(null, found, null);
                    }
                    Permit lease = reply.get(2) == null
                            ? null
                            : new Permit(
                                    address,
                                    Bytes.text(reply.get(2)),
                                    id,
                                    generation,
                                    from.stamp(),
                                    momentOf(reply.get(3)));
                    return new Offer(null, null, lease);
                },
                Command.repeatable(
                        Script.ACQUIRE,
                        keys,
                        shapeBytes,
                        Bytes.hex(id),
                        life.toMillis(),
                        rejected == null ? "" : rejected.header(),
                        takeOver ? 1 : 0));
    }

    /** Its result is whether the lease was still good. */
    public Call<Boolean> store(Permit lease, Content content) {
        Address entry = lease.address();
        // A release without @DualKey must not leave another's older backup behind a newer entry.
        return store(lease, List.of(entry.name(), entry.lease(), entry.backup()), lease.id(), content);
    }

    public Call<Boolean> storeShard(Permit lease, Envelope original, long lifeMillis) {
        Address shard = lease.address();
        return store(
                lease,
                List.of(shard.name(), shard.lease()),
                original.id(),
                new Content(original.payload(), original.tags(), lifeMillis, 0));
    }

    private Call<Boolean> store(Permit lease, List<String> keys, long id, Content content) {
        return Call.yesOrNo(
                lease.address(),
                Command.repeatable(
                        Script.STORE,
                        keys,
                        lease.token(),
                        sealed(lease, id, content),
                        content.lifeMillis(),
                        content.backupLifeMillis()));
    }

    public Call<Boolean> renew(Permit lease, Duration life) {
        return onLease(Script.RENEW, lease, life.toMillis());
    }

    /** Lets the next caller take the lease. */
    public Call<Boolean> open(Permit lease) {
        return onLease(Script.OPEN, lease, Bytes.hex(lease.id()));
    }

    private static Call<Boolean> onLease(Script script, Permit lease, Object argument) {
        return Call.yesOrNo(
                lease.address(), Command.script(script, List.of(lease.address().lease()), lease.token(), argument));
    }

    public Call<Permit> reserve(Address entry, long generation) {
        long id = redis.newId();
        String token = Bytes.hex(id);
        return new Call<>(
                entry.slot(),
                (replies, from) -> new Permit(entry, token, id, generation, from.stamp(), momentOf(replies.get(0))),
                Command.script(
                        Script.RESERVE,
                        List.of(entry.putToken(), entry.marker()),
                        token,
                        settings.longestLease().toMillis()));
    }

    /** Evicts; its result is whether the reservation was still good, so that the content was written. */
    public Call<Boolean> replace(Permit reservation, Content content) {
        Address entry = reservation.address();
        return Call.yesOrNo(
                entry,
                Command.script(
                        Script.REPLACE,
                        evictedKeys(entry),
                        settings.markerLife().toMillis(),
                        reservation.token(),
                        sealed(reservation, reservation.id(), content),
                        content.lifeMillis(),
                        content.backupLifeMillis()));
    }

    public Call<Boolean> evict(Address entry) {
        return Call.yesOrNo(
                entry,
                Command.repeatable(
                        Script.EVICT, evictedKeys(entry), settings.markerLife().toMillis()));
    }

    private static List<String> evictedKeys(Address entry) {
        return List.of(entry.name(), entry.backup(), entry.lease(), entry.putToken(), entry.marker());
    }

    /** For a slot that is moving, where Redis refuses a script whose keys are not all there. It leaves no marker. */
    public Call<Boolean> evictKeyByKey(Address entry) {
        return new Call<>(
                entry.slot(),
                (replies, from) -> true,
                Command.of(Protocol.Command.DEL, entry.lease()),
                Command.of(Protocol.Command.DEL, entry.putToken()),
                Command.of(Protocol.Command.DEL, entry.backup()),
                Command.of(Protocol.Command.DEL, entry.name()));
    }

    public Call<Boolean> evictShard(Address shard) {
        // The lease goes first. Two commands, since Redis refuses one with two keys while their slot is moving.
        return new Call<>(
                shard.slot(),
                (replies, from) -> true,
                Command.of(Protocol.Command.DEL, shard.lease()),
                Command.of(Protocol.Command.DEL, shard.name()));
    }

    /** The last known stamp of the primary that holds the entry. */
    public long stampOf(Address entry) {
        Link primary = redis.topology.primary(entry.slot());
        return primary == null ? 0 : primary.identity().stamp();
    }

    /** Turns an age in Redis's whole milliseconds into the latest moment on this node's clock that it can stand for. */
    static @Nullable Long momentOf(Object age) {
        long millis = (Long) age;
        return millis < 0
                ? null
                : System.nanoTime()
                        - TimeUnit.MILLISECONDS.toNanos(Math.min(Math.max(0, millis - 1), Integer.MAX_VALUE));
    }

    private byte[] sealed(Permit permit, long id, Content content) {
        return Envelope.wrap(
                shape, Envelope.bind(permit.generation(), permit.stamp()), id, content.tags(), content.payload());
    }
}
