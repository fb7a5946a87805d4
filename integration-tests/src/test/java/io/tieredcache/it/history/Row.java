package io.tieredcache.it.history;

/**
 * A row as a caller sees it.
 *
 * @param pair its tag, which it shares with a neighbour
 * @param version raised by each committed write; the id in an inserted row, and negative in a fallback
 */
public record Row(Subject subject, int id, int pair, long version) {
    /** The version in a transaction that will roll back. */
    static final long UNCOMMITTED = Long.MAX_VALUE;

    Row(Subject subject, int id, long version) {
        this(subject, id, id / 2, version);
    }

    boolean isSpare() {
        return version < 0;
    }
}
