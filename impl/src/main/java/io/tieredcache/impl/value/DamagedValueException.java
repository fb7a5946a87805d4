package io.tieredcache.impl.value;

/** Bytes that are no value of the declared type. It has no cause, because a parser's message quotes its input. */
public final class DamagedValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DamagedValueException(String reason) {
        super(reason);
    }
}
