package io.tieredcache.impl.engine;

/** What a {@link Control} keeps in step with a control record. */
interface Follower {

    /** Another node has evicted the key or tag with this text. */
    void heard(String text);

    /** Redis has acknowledged this node's own eviction. */
    void announced(String text);

    /** Voids all that this node holds; {@code missed} tells a fault from a clear. */
    void forgetAll(boolean missed);

    /** The record was last cleared at that {@link System#nanoTime()}, before this node joined. */
    void wasClearedAt(long moment);
}
