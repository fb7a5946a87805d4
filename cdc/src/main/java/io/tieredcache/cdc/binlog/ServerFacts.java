package io.tieredcache.cdc.binlog;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a server said of itself when the connection began.
 *
 * @param characterSets their names, by the id of each collation
 * @param clockMillis the server's time of day at the {@link System#nanoTime()} {@code clockReadAt}
 */
record ServerFacts(boolean mariaDb, Map<Integer, String> characterSets, long clockMillis, long clockReadAt) {
    /** The server's latin1 is Windows-1252. */
    private static final Map<String, Charset> CHARSETS = Map.of(
            "utf8mb4", StandardCharsets.UTF_8,
            "utf8mb3", StandardCharsets.UTF_8,
            "utf8", StandardCharsets.UTF_8,
            "ascii", StandardCharsets.US_ASCII,
            "latin1", Charset.forName("windows-1252"),
            "utf16", StandardCharsets.UTF_16BE,
            "ucs2", StandardCharsets.UTF_16BE,
            "utf16le", StandardCharsets.UTF_16LE,
            "utf32", Charset.forName("UTF-32BE"));

    /** Null for one that Java may not read exactly as the server does. */
    @Nullable
    Charset charset(int collation) {
        return CHARSETS.get(characterSets.getOrDefault(collation, ""));
    }

    /** Turns the server's time of day into a {@link System#nanoTime()} that has passed. */
    long momentOf(long serverMillis) {
        return clockReadAt + Math.min((serverMillis - clockMillis) * 1_000_000, System.nanoTime() - clockReadAt);
    }
}
