package io.tieredcache.impl.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One release's value of an entry: {@code 1:<written>:<deadline>:<length>:<shape>:<seal>:<id>:<checksum>:<tags>:<payload>}.
 * The fields up to the shape are the frame, by which a release of any format skips another's envelope. The script that
 * stores it adds the two times, from Redis's clock.
 *
 * <p>The seal binds it to the cache's generation and to the history of the server that holds it. So a clear, a failover
 * or a restart from disk voids old entries for every reader, with nothing to delete and nobody to tell.
 */
public final class Envelope {
    static final int HEADER = 100;
    private static final int WRITTEN = 2;
    private static final int DEADLINE = 16;
    private static final int LENGTH = 30;
    private static final int SHAPE = 40;
    private static final int SEAL = 57;
    private static final int ID = 74;
    private static final int CHECKSUM = 91;
    private static final int TIME_DIGITS = 13;
    private static final int LENGTH_DIGITS = 9;
    private static final int MOST_RELEASES = 4;

    private final byte[] bytes;
    private final Server from;
    private boolean damaged;
    private boolean discarded;
    private long seal;
    private long id;
    private long writtenAt;
    private long deadline;
    private int payloadOffset;
    private EntryTags tags = EntryTags.NONE;

    /** What a reader makes of an envelope. */
    public enum Verdict {
        GOOD,
        OUTDATED,
        DAMAGED
    }

    /** Takes any bytes that stand where one envelope should. */
    Envelope(byte[] bytes, Server from) {
        this.bytes = bytes;
        this.from = from;
        try {
            damaged = bytes[0] != '1' || (int) hex(bytes, CHECKSUM, 8) != checksum(bytes, HEADER);
            seal = hex(bytes, SEAL, 16);
            id = hex(bytes, ID, 16);
            writtenAt = decimal(bytes, WRITTEN, TIME_DIGITS);
            deadline = decimal(bytes, DEADLINE, TIME_DIGITS);
            int end = HEADER;
            while (bytes[end] != ':') {
                end++;
            }
            payloadOffset = end + 1;
            if (end > HEADER && !damaged) {
                tags = EntryTags.parse(new String(bytes, HEADER, end - HEADER, ISO_8859_1));
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            damaged = true;
        }
    }

    /** The live envelope of this shape in a key's value, a damaged one if the frames are broken, or null. */
    static @Nullable Envelope find(byte[] value, byte[] shape, Server from) {
        try {
            int at = 0;
            for (int i = 0; i < MOST_RELEASES && (i == 0 || at < value.length); i++) {
                int end = at + (int) decimal(value, at + LENGTH, LENGTH_DIGITS);
                if (end < at + SEAL || end > value.length) {
                    return new Envelope(new byte[0], from);
                }
                if (hasShape(value, at, shape)) {
                    if (end - at == value.length) {
                        return new Envelope(value, from);
                    }
                    // The key lives as long as the longest-lived of its envelopes.
                    Envelope own = new Envelope(Arrays.copyOfRange(value, at, end), from);
                    return own.lifeMillis() > 0 ? own : null;
                }
                at = end;
            }
            return null;
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            return new Envelope(new byte[0], from);
        }
    }

    /** Whether a key's first {@link #HEADER} bytes are those of this write, and it still lives. */
    static boolean beginsWith(byte[] header, byte[] shape, long revision, Server from) {
        try {
            return hasShape(header, 0, shape)
                    && bind(hex(header, ID, 16), from.stamp()) == revision
                    && decimal(header, DEADLINE, TIME_DIGITS) > from.now();
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            return false;
        }
    }

    /** Folds a server's stamp into a generation or a seal. */
    public static long bind(long generation, long stamp) {
        return generation * 0x9E3779B97F4A7C15L + stamp;
    }

    /** An envelope from its length on. */
    static byte[] wrap(String shape, long seal, long id, EntryTags tags, byte[] payload) {
        byte[] tagBytes = (tags.text() + ":").getBytes(ISO_8859_1);
        int body = HEADER - LENGTH;
        byte[] bytes = new byte[body + tagBytes.length + payload.length];
        System.arraycopy(tagBytes, 0, bytes, body, tagBytes.length);
        System.arraycopy(payload, 0, bytes, body + tagBytes.length, payload.length);
        String length = Long.toString(1_000_000_000L + LENGTH + bytes.length).substring(1);
        String header = length + ":" + shape + ":" + Bytes.hex(seal) + ":" + Bytes.hex(id) + ":"
                + HexFormat.of().toHexDigits(checksum(bytes, body)) + ":";
        System.arraycopy(header.getBytes(ISO_8859_1), 0, bytes, 0, body);
        return bytes;
    }

    public Verdict judge(long generation) {
        if (damaged) {
            return Verdict.DAMAGED;
        }
        return !discarded && seal == bind(generation, from.stamp()) ? Verdict.GOOD : Verdict.OUTDATED;
    }

    /** Makes it count as outdated, since an eviction that did not remove it may concern it. */
    public void discard() {
        discarded = true;
    }

    /** Names the write; a shard keeps the id of its original. */
    public long id() {
        return id;
    }

    public EntryTags tags() {
        return tags;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int payloadOffset() {
        return payloadOffset;
    }

    byte[] payload() {
        return Arrays.copyOfRange(bytes, payloadOffset, bytes.length);
    }

    /** What was left of its life when it was read, or a little less. */
    public long lifeMillis() {
        return Math.max(0, deadline - from.now() - 1);
    }

    public long ageMillis() {
        return Math.max(0, from.now() - writtenAt);
    }

    /** The life that it was written with. */
    public long wholeLifeMillis() {
        return deadline - writtenAt;
    }

    /** Of the server that it was read from. */
    public long stamp() {
        return from.stamp();
    }

    /** Tells a script which entry the reader can't use. */
    public byte[] header() {
        return Arrays.copyOf(bytes, Math.min(HEADER, bytes.length));
    }

    private static boolean hasShape(byte[] value, int at, byte[] shape) {
        return Arrays.equals(value, at + SHAPE, at + SHAPE + shape.length, shape, 0, shape.length);
    }

    private static long hex(byte[] bytes, int offset, int digits) {
        long number = 0;
        for (int i = offset; i < offset + digits; i++) {
            number = number << 4 | HexFormat.fromHexDigit(bytes[i] & 0xFF);
        }
        return number;
    }

    private static long decimal(byte[] bytes, int offset, int digits) {
        long number = 0;
        for (int i = offset; i < offset + digits; i++) {
            if (bytes[i] < '0' || bytes[i] > '9') {
                throw new NumberFormatException();
            }
            number = number * 10 + bytes[i] - '0';
        }
        return number;
    }

    private static int checksum(byte[] bytes, int from) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, bytes.length - from);
        return (int) checksum.getValue();
    }
}
