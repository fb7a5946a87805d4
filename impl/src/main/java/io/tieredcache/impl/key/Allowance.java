package io.tieredcache.impl.key;

/** What is left of the limits while one key is built, so that a huge or cyclic argument is refused early. */
final class Allowance {
    static final int MAX_CHARACTERS = 64 * 1024;
    static final int MAX_DEPTH = 64;

    private long characters;
    private int depth;

    static void checkLength(long characters) {
        if (characters > MAX_CHARACTERS) {
            throw UnusableKeyException.pastLimit("its text has more than " + MAX_CHARACTERS + " characters");
        }
    }

    /** Counts characters that the text is sure to have. */
    void spend(int count) {
        characters += count;
        checkLength(characters);
    }

    void descend() {
        if (++depth > MAX_DEPTH) {
            throw UnusableKeyException.pastLimit("it nests more than " + MAX_DEPTH + " levels deep, or has a cycle");
        }
    }

    void ascend() {
        depth--;
    }
}
