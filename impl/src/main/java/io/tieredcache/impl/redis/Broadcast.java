package io.tieredcache.impl.redis;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An eviction, as other nodes hear of it: {@code 1 <generation> <sequence> <sender> <cache>[ <key>]}.
 *
 * @param key the key's whole text; null for a clear
 */
public record Broadcast(
        long generation,
        long sequence,
        String sender,
        String cache,
        @Nullable String key) {
    private static final Pattern FORMAT_1 = Pattern.compile("(?s)1 ([0-9a-f]{16}) (\\d{1,15}) (\\S+) (\\S+)(?: (.*))?");

    /** Returns null for any other format. The sequence then shows a gap, which empties the local tier. */
    static @Nullable Broadcast parse(String message) {
        Matcher parts = FORMAT_1.matcher(message);
        if (!parts.matches()) {
            return null;
        }
        return new Broadcast(
                HexFormat.fromHexDigitsToLong(parts.group(1)),
                Long.parseLong(parts.group(2)),
                parts.group(3),
                parts.group(4),
                parts.group(5));
    }
}
