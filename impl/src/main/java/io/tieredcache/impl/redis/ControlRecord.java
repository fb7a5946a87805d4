package io.tieredcache.impl.redis;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** The calls on a cache's control record, which numbers its broadcasts and holds its generation and shard count. */
public final class ControlRecord {
    private final Redis redis;
    private final Address address;
    private final String signature;
    private final boolean broadcasts;

    /**
     * The record at one moment.
     *
     * @param stamp of the server that holds it
     * @param shards the largest count that any release has used
     * @param clearedAt the {@link System#nanoTime()} of the last clear; null if there was none, or if it was not read
     */
    public record State(
            long generation,
            long stamp,
            long sequence,
            int shards,
            @Nullable Long clearedAt) {

        /** The generation that entries are sealed with. A failover may have lost a clear, so it begins a new one. */
        public long effective() {
            return Envelope.bind(generation, stamp);
        }
    }

    public ControlRecord(Redis redis, KeyNames names, String cache, boolean broadcasts) {
        this.redis = redis;
        this.address = names.control();
        this.signature = redis.node() + " " + cache;
        this.broadcasts = broadcasts;
    }

    /** A plain read; empty where the record is missing or damaged. */
    public Call<Optional<State>> read() {
        return new Call<>(
                address.slot(),
                (replies, stamp) -> {
                    List<?> fields = (List<?>) replies.get(0);
                    try {
                        return Optional.of(new State(
                                HexFormat.fromHexDigitsToLong(Bytes.text(fields.get(0))),
                                stamp,
                                Long.parseLong(Bytes.text(fields.get(1))),
                                Integer.parseInt(Bytes.text(fields.get(2))),
                                null));
                    } catch (IllegalArgumentException e) {
                        return Optional.empty();
                    }
                },
                Command.of(Protocol.Command.HMGET, address.name(), "generation", "sequence", "shards"));
    }

    /** Creates the record if need be, and registers this node's shard count. */
    public Call<State> join(int shards) {
        return script("join", redis.newId(), shards);
    }

    public Call<State> clear(int shards) {
        return announce("clear", shards, signature);
    }

    /** Broadcasts an eviction, unless the result shows more shards than were removed. */
    public Call<State> announce(String keyText, int shardsRemoved) {
        return announce("evict", shardsRemoved, signature + " " + keyText);
    }

    private Call<State> announce(String action, int shards, String message) {
        return broadcasts
                ? script(action, redis.newId(), shards, redis.channel, message)
                : script(action, redis.newId(), shards);
    }

    private Call<State> script(Object... arguments) {
        return new Call<>(
                address.slot(),
                (replies, stamp) -> {
                    List<?> reply = (List<?>) replies.get(0);
                    return new State(
                            HexFormat.fromHexDigitsToLong(Bytes.text(reply.get(0))),
                            stamp,
                            (Long) reply.get(1),
                            ((Long) reply.get(2)).intValue(),
                            Entries.momentOf(reply.get(3)));
                },
                Command.script(Script.CONTROL, List.of(address.name()), arguments));
    }
}
