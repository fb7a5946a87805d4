package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.CacheSettings;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/**
 * The calls on one cache's entries. An entry is a hash with a field per format, class shape and {@code version}: releases
 * that run side by side don't overwrite each other, and one delete reaches them all.
 */
public final class Entries {
    private final Redis redis;
    private final CacheSettings settings;
    private final byte[] field;
    private final byte[] idField;

    /**
     * What a caller that missed is given.
     *
     * @param lease null while another holds it, and when there is an entry
     */
    public record Offer(
            @Nullable Envelope entry,
            @Nullable Envelope backup,
            @Nullable Permit lease) {}

    /** A value on its way to Redis. A life of 0 leaves that key without a value. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Content(byte[] payload, long lifeMillis, long backupLifeMillis) {
        public static final Content NONE = new Content(new byte[0], 0, 0);
    }

    public Entries(Redis redis, CacheSettings settings, String shape) {
        String name = "1:" + shape + (settings.version().isEmpty() ? "" : ":" + settings.version());
        this.redis = redis;
        this.settings = settings;
        this.field = Bytes.of(name);
        this.idField = Bytes.of("id:" + name);
    }

    public Call<Optional<Envelope>> read(Address address) {
        byte[] key = Bytes.of(address.name());
        // The life is read first: should the entry be replaced in between, an old value never gets a new one's life.
        return new Call<>(
                address.slot(),
                (replies, stamp) -> Optional.ofNullable(envelope(replies.get(1), replies.get(0), stamp)),
                Command.of(Protocol.Command.PTTL, key),
                Command.of(Protocol.Command.HGET, key, field));
    }

    /** Whether the entry is still that {@linkplain Permit#revision revision}. */
    public Call<Boolean> holds(Address address, long revision) {
        return new Call<>(
                address.slot(),
                (replies, stamp) -> {
                    String id = Bytes.text(replies.get(0));
                    return id.length() == 16
                            && id.chars().allMatch(HexFormat::isHexDigit)
                            && Envelope.bind(HexFormat.fromHexDigitsToLong(id), stamp) == revision;
                },
                Command.of(Protocol.Command.HGET, address.name(), idField));
    }

    /**
     * Asks for the entry or else its lease.
     *
     * @param rejected the digest of an entry to look past, or empty
     * @param takeOver whether to take the lease even from a live holder
     */
    public Call<Offer> acquire(Address entry, long generation, String rejected, boolean takeOver) {
        List<String> keys = settings.backupTtl().isZero()
                ? List.of(entry.name(), entry.lease(), entry.marker())
                : List.of(entry.name(), entry.lease(), entry.marker(), entry.backup());
        return acquire(entry, keys, generation, rejected, takeOver);
    }

    /** A shard's lease is never refused: it only fences the copy against evictions. */
    public Call<Offer> acquireShard(Address shard, long generation, String rejected) {
        return acquire(shard, List.of(shard.name(), shard.lease()), generation, rejected, true);
    }

    private Call<Offer> acquire(
            Address address, List<String> keys, long generation, String rejected, boolean takeOver) {
        long id = redis.newId();
        return new Call<>(
                address.slot(),
                (replies, stamp) -> {
                    List<?> reply = (List<?>) replies.get(0);
                    Envelope found = envelope(reply.get(0), reply.get(1), stamp);
                    if ((Long) reply.get(2) == 0) {
                        return new Offer(found, null, null);
                    }
                    Permit lease = reply.get(3) == null
                            ? null
                            : new Permit(
                                    address, Bytes.text(reply.get(3)), id, generation, stamp, momentOf(reply.get(4)));
                    return new Offer(null, found, lease);
                },
                Command.script(
                        Script.ACQUIRE,
                        keys,
                        field,
                        Bytes.hex(id),
                        settings.lockTimeout().toMillis(),
                        rejected,
                        takeOver ? 1 : 0));
    }

    /** Its result is whether the lease was still good. */
    public Call<Boolean> store(Permit lease, Content content) {
        Address entry = lease.address();
        return store(lease, List.of(entry.name(), entry.lease(), entry.backup()), lease.id(), content);
    }

    public Call<Boolean> storeShard(Permit lease, Envelope original, long lifeMillis) {
        Address shard = lease.address();
        return store(
                lease,
                List.of(shard.name(), shard.lease()),
                original.id(),
                new Content(original.payload(), lifeMillis, 0));
    }

    private Call<Boolean> store(Permit lease, List<String> keys, long id, Content content) {
        return yesOrNo(
                lease.address(),
                Command.script(
                        Script.STORE,
                        keys,
                        lease.token(),
                        field,
                        sealed(lease, id, content),
                        Bytes.hex(id),
                        content.lifeMillis(),
                        content.backupLifeMillis()));
    }

    public Call<Boolean> renew(Permit lease) {
        return onLease(Script.RENEW, lease, settings.lockTimeout().toMillis());
    }

    /** Lets the next caller take the lease. */
    public Call<Boolean> open(Permit lease) {
        return onLease(Script.OPEN, lease, Bytes.hex(lease.id()));
    }

    private static Call<Boolean> onLease(Script script, Permit lease, Object argument) {
        return yesOrNo(
                lease.address(), Command.script(script, List.of(lease.address().lease()), lease.token(), argument));
    }

    public Call<Permit> reserve(Address entry, long generation) {
        long id = redis.newId();
        String token = Bytes.hex(id);
        return new Call<>(
                entry.slot(),
                (replies, stamp) -> new Permit(entry, token, id, generation, stamp, momentOf(replies.get(0))),
                Command.script(
                        Script.RESERVE,
                        List.of(entry.putToken(), entry.marker()),
                        token,
                        settings.longestLease().toMillis()));
    }

    /** Evicts; its result is whether the reservation was still good, so that the content was written. */
    public Call<Boolean> replace(Permit reservation, Content content) {
        return evict(
                reservation.address(),
                settings.markerLife().toMillis(),
                reservation.token(),
                field,
                sealed(reservation, reservation.id(), content),
                Bytes.hex(reservation.id()),
                content.lifeMillis(),
                content.backupLifeMillis());
    }

    public Call<Boolean> evict(Address entry) {
        return evict(entry, settings.markerLife().toMillis());
    }

    private static Call<Boolean> evict(Address entry, Object... arguments) {
        List<String> keys = List.of(entry.name(), entry.backup(), entry.lease(), entry.putToken(), entry.marker());
        return yesOrNo(entry, Command.script(Script.EVICT, keys, arguments));
    }

    public Call<Boolean> evictShard(Address shard) {
        // The lease goes first. Two commands, since Redis refuses one with two keys while their slot is moving.
        return new Call<>(
                shard.slot(),
                (replies, stamp) -> true,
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

    private static byte[] sealed(Permit permit, long id, Content content) {
        return Envelope.wrap(Envelope.bind(permit.generation(), permit.stamp()), id, content.payload());
    }

    private static Call<Boolean> yesOrNo(Address address, Command script) {
        return new Call<>(address.slot(), (replies, stamp) -> (Long) replies.get(0) == 1, script);
    }

    private @Nullable Envelope envelope(@Nullable Object bytes, Object life, long stamp) {
        long lifeMillis = (Long) life;
        // PTTL gives -2 for a missing key, and -1 for one that somebody has made permanent.
        if (bytes == null || lifeMillis == -2) {
            return null;
        }
        return new Envelope((byte[]) bytes, lifeMillis == -1 ? settings.ttl().toMillis() : lifeMillis, stamp);
    }
}
