package io.tieredcache.impl.redis;

/** The hash of a key's or a tag's text. It is part of format 1: stored filters and tags depend on it. */
public final class TextHash {
    private TextHash() {}

    public static long of(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        hash *= 0xD6E8FEB86659FD93L;
        return hash ^ (hash >>> 32);
    }

    /** Where a key's first bit lies in a Bloom filter, before it is reduced to the filter's size. Exact in Lua's doubles. */
    public static long first(long hash) {
        return hash >>> 16;
    }

    /** The distance to each further bit. */
    public static long step(long hash) {
        return (Long.rotateLeft(hash, 32) * 0x9E3779B97F4A7C15L) >>> 20 | 1;
    }
}
