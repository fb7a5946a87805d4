package io.tieredcache.bench.subject;

/** The tiers that a benchmark needs. */
public enum Tiers {
    /** Local hits. A peer may leave Redis out; TieredCache keeps its defaults. */
    LOCAL,
    /** Redis alone. */
    REDIS,
    /** Both, with evictions sent to other nodes. */
    BOTH
}
