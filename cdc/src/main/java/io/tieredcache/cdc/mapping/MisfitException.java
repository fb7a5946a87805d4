package io.tieredcache.cdc.mapping;

/** Columns can't form a key. The message quotes no value, so it may be logged. */
public final class MisfitException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    MisfitException(String reason) {
        super(reason);
    }
}
