package io.tieredcache.impl.engine;

/** Stands for a result without a value, so that the engine handles no nulls. */
public enum Absent {
    /** Null, or an empty {@code Optional}. */
    VALUE,
    /** Null where an {@code Optional} was declared. */
    OPTIONAL,
    /** The load was refused. Only a read gives it, and no tier holds it. */
    REFUSED;

    /** As {@code instanceof}, but without fetching the value from memory, which a hit has no other need to do. */
    public static boolean is(Object result) {
        return result == VALUE || result == OPTIONAL || result == REFUSED;
    }
}
