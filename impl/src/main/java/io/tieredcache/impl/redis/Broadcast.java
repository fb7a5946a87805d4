package io.tieredcache.impl.redis;

import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evictions, as other nodes hear of them: {@code 1 <generation> <sequence> <sender> <cache>[ <key>]...}.
 *
 * @param keys the keys' whole texts; none for a clear
 */
public record Broadcast(long generation, long sequence, String sender, String cache, List<String> keys) {
    private static final int FIRST_KEY = 5;

    /** Returns null for any other format. The sequence then shows a gap, which empties the local tier. */
    static @Nullable Broadcast parse(String message) {
        List<String> words = List.of(message.split(" ", -1));
        if (words.size() < FIRST_KEY
                || !words.get(0).equals("1")
                || words.get(1).length() != 16
                || words.get(2).length() > 15) {
            return null;
        }
        try {
            return new Broadcast(
                    HexFormat.fromHexDigitsToLong(words.get(1)),
                    Long.parseUnsignedLong(words.get(2)),
                    words.get(3),
                    words.get(4),
                    words.subList(FIRST_KEY, words.size()));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
