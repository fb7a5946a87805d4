package io.tieredcache.impl.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Converts between Java's values and the byte strings on the wire. */
final class Bytes {
    private Bytes() {}

    static byte[] of(Object argument) {
        return argument instanceof byte[] bytes ? bytes : argument.toString().getBytes(UTF_8);
    }

    /** Gives the empty string for a missing reply. */
    static String text(@Nullable Object reply) {
        return reply == null ? "" : new String((byte[]) reply, UTF_8);
    }

    static String hex(long number) {
        return HexFormat.of().toHexDigits(number);
    }

    /** What Lua's {@code redis.sha1hex} gives. */
    static String sha1(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
