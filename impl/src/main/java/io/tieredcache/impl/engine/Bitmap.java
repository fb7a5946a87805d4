package io.tieredcache.impl.engine;

import io.tieredcache.impl.redis.TextHash;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/** The bits of a Bloom filter, in the order of Redis's {@code SETBIT}. Bits are only ever set, from any thread. */
final class Bitmap {
    private static final double LN_2 = Math.log(2);
    /** Keeps the measured rate under the one asked for. */
    private static final double MARGIN = 1.03;

    private static final long MOST_BITS = 3L << 30;

    final long bits;
    final int hashes;
    private final AtomicLongArray words;
    private final LongAdder ones = new LongAdder();

    Bitmap(long bits, int hashes) {
        this.bits = bits;
        this.hashes = hashes;
        this.words = new AtomicLongArray((int) (bits / Long.SIZE));
    }

    static long bitsFor(long keys, double errorRate) {
        long bits = (long) (MARGIN * keys * -Math.log(errorRate) / (LN_2 * LN_2));
        return Math.min(MOST_BITS, (bits / Long.SIZE + 1) * Long.SIZE);
    }

    static int hashesFor(double errorRate) {
        return (int) Math.round(-Math.log(errorRate) / LN_2);
    }

    void add(long hash) {
        long bit = TextHash.first(hash) % bits;
        long step = TextHash.step(hash) % bits;
        for (int i = 0; i < hashes; i++, bit = next(bit, step)) {
            set((int) (bit >>> 6), Long.MIN_VALUE >>> (bit & 63));
        }
    }

    boolean mayContain(long hash) {
        long bit = TextHash.first(hash) % bits;
        long step = TextHash.step(hash) % bits;
        for (int i = 0; i < hashes; i++, bit = next(bit, step)) {
            if ((words.get((int) (bit >>> 6)) & (Long.MIN_VALUE >>> (bit & 63))) == 0) {
                return false;
            }
        }
        return true;
    }

    int bytes() {
        return (int) (bits / Byte.SIZE);
    }

    long ones() {
        return ones.sum();
    }

    double errorRate() {
        return Math.pow((double) ones() / bits, hashes);
    }

    long estimatedKeys() {
        return (long) (-Math.log1p(-Math.min(0.999, (double) ones() / bits)) * bits / hashes);
    }

    void writeTo(ByteBuffer out) {
        for (int i = 0; i < words.length(); i++) {
            out.putLong(words.get(i));
        }
    }

    /** Adds the bits to those that are set already. */
    void addFrom(ByteBuffer in) {
        for (int i = 0; i < words.length(); i++) {
            set(i, in.getLong());
        }
    }

    private long next(long bit, long step) {
        return bit + step >= bits ? bit + step - bits : bit + step;
    }

    private void set(int word, long mask) {
        if ((~words.get(word) & mask) != 0) {
            ones.add(Long.bitCount(mask & ~words.getAndAccumulate(word, mask, (held, more) -> held | more)));
        }
    }
}
