package io.tieredcache.it.history;

/** A row as a caller sees it. Each committed write raises its version; one that is inserted has its id as its version. */
public record Row(Subject subject, int id, long version) {
    /** The version in a transaction that will roll back. */
    static final long UNCOMMITTED = Long.MAX_VALUE;
}
