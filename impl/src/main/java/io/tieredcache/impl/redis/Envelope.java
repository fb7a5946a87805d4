package io.tieredcache.impl.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;

/**
 * An entry as Redis holds it: {@code 1:<seal>:<id>:<checksum>:<payload>}.
 *
 * <p>The seal binds it to the cache's generation and to the history of the server that holds it. So a clear, a failover
 * or a restart from disk voids old entries for every reader, with nothing to delete and nobody to tell.
 */
public final class Envelope {
    public static final int PAYLOAD_OFFSET = 45;
    private static final int SEAL = 2;
    private static final int ID = 19;
    private static final int CHECKSUM = 36;

    private final byte[] bytes;
    private final long lifeMillis;
    private final long stamp;

    /** What a reader makes of an envelope. */
    public enum Verdict {
        GOOD,
        OUTDATED,
        DAMAGED
    }

    Envelope(byte[] bytes, long lifeMillis, long stamp) {
        this.bytes = bytes;
        this.lifeMillis = lifeMillis;
        this.stamp = stamp;
    }

    /** Folds a server's stamp into a generation or a seal. */
    public static long bind(long generation, long stamp) {
        return generation * 0x9E3779B97F4A7C15L + stamp;
    }

    static byte[] wrap(long seal, long id, byte[] payload) {
        byte[] header = header(seal, id, checksum(payload, 0));
        byte[] bytes = Arrays.copyOf(header, PAYLOAD_OFFSET + payload.length);
        System.arraycopy(payload, 0, bytes, PAYLOAD_OFFSET, payload.length);
        return bytes;
    }

    public Verdict judge(long generation) {
        if (bytes.length < PAYLOAD_OFFSET || bytes[0] != '1') {
            return Verdict.DAMAGED;
        }
        try {
            id();
            if ((int) hex(CHECKSUM, 8) != checksum(bytes, PAYLOAD_OFFSET)) {
                return Verdict.DAMAGED;
            }
            return hex(SEAL, 16) == bind(generation, stamp) ? Verdict.GOOD : Verdict.OUTDATED;
        } catch (NumberFormatException e) {
            return Verdict.DAMAGED;
        }
    }

    /** Names the write; a shard keeps the id of its original. */
    public long id() {
        return hex(ID, 16);
    }

    public byte[] bytes() {
        return bytes;
    }

    public byte[] payload() {
        return Arrays.copyOfRange(bytes, PAYLOAD_OFFSET, bytes.length);
    }

    /** What was left of its life when it was read. */
    public long lifeMillis() {
        return lifeMillis;
    }

    /** Of the server that it was read from. */
    public long stamp() {
        return stamp;
    }

    /** Tells a script which entry the reader can't use. */
    public String digest() {
        return Bytes.sha1(bytes);
    }

    private long hex(int offset, int digits) {
        long number = 0;
        for (int i = offset; i < offset + digits; i++) {
            number = number << 4 | HexFormat.fromHexDigit(bytes[i] & 0xFF);
        }
        return number;
    }

    private static byte[] header(long seal, long id, int checksum) {
        return ("1:" + Bytes.hex(seal) + ":" + Bytes.hex(id) + ":"
                        + HexFormat.of().toHexDigits(checksum) + ":")
                .getBytes(ISO_8859_1);
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, bytes.length - from);
        return (int) checksum.getValue();
    }
}
