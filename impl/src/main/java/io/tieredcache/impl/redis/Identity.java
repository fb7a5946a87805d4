package io.tieredcache.impl.redis;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * What a server says of itself in {@code INFO replication}.
 *
 * @param stamp from the replication id, which a replica shares with its primary and which changes when a replica is
 *     promoted or a primary restarts: just when acknowledged deletes may have been lost
 * @param offset how much of the primary's history the server holds
 * @param askedAt a {@link System#nanoTime()} from before the question was sent
 */
record Identity(boolean primary, long stamp, long offset, long askedAt) {
    static final Identity UNKNOWN = new Identity(false, 0, 0, 0);

    boolean isReplica() {
        return !primary && !equals(UNKNOWN);
    }

    static Identity parse(String info, long askedAt) {
        Map<String, String> fields = new HashMap<>();
        info.lines()
                .map(line -> line.split(":", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> fields.put(pair[0], pair[1]));
        if (!fields.containsKey("role")) {
            throw new JedisDataException("it holds no data; if it is a sentinel, set tieredcache.redis.mode=sentinel");
        }
        boolean primary = "master".equals(fields.get("role"));
        return new Identity(
                primary,
                HexFormat.fromHexDigitsToLong(fields.getOrDefault("master_replid", "0".repeat(16)), 0, 16),
                Long.parseLong(fields.getOrDefault(primary ? "master_repl_offset" : "slave_repl_offset", "0")),
                askedAt);
    }
}
