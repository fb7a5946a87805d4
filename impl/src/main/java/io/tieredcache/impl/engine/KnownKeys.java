package io.tieredcache.impl.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.impl.redis.SharedFilter;
import io.tieredcache.impl.redis.TextHash;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A finished Bloom filter. In Redis its bits are followed by a line {@code <keys> <ones> <hashes>}, and one for each scope.
 *
 * @param id the build's; empty without Redis
 * @param keys how many the source listed
 * @param scopes those that it covers, each as the start of its keys' texts; empty text for keys without a scope
 * @param builtAt a {@link System#nanoTime()}
 */
record KnownKeys(String id, Bitmap bitmap, long keys, Set<String> scopes, long builtAt) {

    static String scopeOf(String keyText) {
        return keyText.substring(0, keyText.indexOf('|') + 1);
    }

    boolean refuses(String keyText) {
        return !bitmap.mayContain(TextHash.of(keyText)) && scopes.contains(scopeOf(keyText));
    }

    byte[] encode() {
        // Counted first: more bits may be set while they are copied, but none is cleared.
        byte[] tail =
                (keys + " " + bitmap.ones() + " " + bitmap.hashes + "\n" + String.join("\n", scopes)).getBytes(UTF_8);
        ByteBuffer body = ByteBuffer.allocate(bitmap.bytes() + tail.length);
        bitmap.writeTo(body);
        return body.put(tail).array();
    }

    static boolean isPlausible(SharedFilter.Header header) {
        return header.bits() > 0
                && header.bits() % Long.SIZE == 0
                && header.bits() / Byte.SIZE < header.bodyBytes()
                && header.hashes() > 0;
    }

    /** Adds the body's bits to the bitmap. Returns null if the body is damaged, which might refuse keys that exist. */
    static @Nullable KnownKeys decode(SharedFilter.Header header, byte[] body, Bitmap bitmap) {
        bitmap.addFrom(ByteBuffer.wrap(body));
        List<String> lines =
                List.of(new String(body, bitmap.bytes(), body.length - bitmap.bytes(), UTF_8).split("\n", -1));
        String[] counts = lines.get(0).split(" ", -1);
        if (!lines.get(0).matches("\\d{1,12} \\d{1,12} " + header.hashes())
                || bitmap.ones() < Long.parseLong(counts[1])) {
            return null;
        }
        return new KnownKeys(
                header.id(),
                bitmap,
                Long.parseLong(counts[0]),
                Set.copyOf(lines.subList(1, lines.size())),
                System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(Math.max(0, header.ageMillis())));
    }
}
