package io.tieredcache.impl.redis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/** The calls on a cache's control record, which numbers its broadcasts and holds its generation and shard count. */
public final class ControlRecord {
    private final Redis redis;
    private final Address address;
    private final List<String> keys;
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
        this.address = names.record("control");
        this.keys = SharedFilter.keys(names);
        this.signature = redis.node() + " " + cache;
        this.broadcasts = broadcasts;
    }

    public boolean broadcasts() {
        return broadcasts;
    }

    /** A plain read; empty where the record is missing or damaged. */
    public Call<Optional<State>> read() {
        return new Call<>(
                address.slot(),
                (replies, from) -> {
                    List<?> fields = (List<?>) replies.get(0);
                    try {
                        return Optional.of(new State(
                                HexFormat.fromHexDigitsToLong(Bytes.text(fields.get(0))),
                                from.stamp(),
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
        return script(keys.subList(0, 1), "join", redis.newId(), shards);
    }

    public Call<State> clear(int shards) {
        return broadcasts
                ? script(keys.subList(0, 1), "clear", redis.newId(), shards, redis.channel, signature)
                : script(keys.subList(0, 1), "clear", redis.newId(), shards);
    }

    /** Adds the keys to the Bloom filter and broadcasts their eviction, unless the result shows more shards than were removed. */
    public Call<State> announce(List<String> keyTexts, int shardsRemoved) {
        if (!broadcasts) {
            return script(keys.subList(0, 1), "evict", redis.newId(), shardsRemoved);
        }
        StringBuilder hashes = new StringBuilder();
        for (String keyText : keyTexts) {
            long hash = TextHash.of(keyText);
            hashes.append(TextHash.first(hash))
                    .append(':')
                    .append(TextHash.step(hash))
                    .append(' ');
        }
        return script(
                keys,
                "evict",
                redis.newId(),
                shardsRemoved,
                redis.channel,
                signature + " " + String.join(" ", keyTexts),
                hashes);
    }

    /** For the record of tags: notes the eviction's number in the tags' cells, and broadcasts it. */
    public Call<State> announceTags(List<String> cells) {
        String words = String.join(" ", cells);
        return script(keys.subList(0, 1), "tag", redis.newId(), 0, redis.channel, signature + " " + words, words);
    }

    /** For the record of tags: the number of each cell's last eviction; empty unless the record has that generation. */
    public Call<Map<Integer, Long>> lastEvictions(int[] cells, long effectiveGeneration) {
        List<Object> arguments = new ArrayList<>(List.of(address.name(), "generation"));
        Arrays.stream(cells).forEach(arguments::add);
        return new Call<>(
                address.slot(),
                (replies, from) -> {
                    List<?> fields = (List<?>) replies.get(0);
                    Map<Integer, Long> numbers = new HashMap<>();
                    try {
                        long generation = HexFormat.fromHexDigitsToLong(Bytes.text(fields.get(0)));
                        for (int i = 0; i < cells.length; i++) {
                            numbers.put(
                                    cells[i],
                                    fields.get(i + 1) == null ? 0 : Long.parseLong(Bytes.text(fields.get(i + 1))));
                        }
                        return Envelope.bind(generation, from.stamp()) == effectiveGeneration ? numbers : Map.of();
                    } catch (IllegalArgumentException e) {
                        return Map.of();
                    }
                },
                Command.of(Protocol.Command.HMGET, arguments.toArray()));
    }

    private Call<State> script(List<String> touched, Object... arguments) {
        return new Call<>(
                address.slot(),
                (replies, from) -> {
                    List<?> reply = (List<?>) replies.get(0);
                    return new State(
                            HexFormat.fromHexDigitsToLong(Bytes.text(reply.get(0))),
                            from.stamp(),
                            (Long) reply.get(1),
                            ((Long) reply.get(2)).intValue(),
                            Entries.momentOf(reply.get(3)));
                },
                Command.script(Script.CONTROL, touched, arguments));
    }
}
