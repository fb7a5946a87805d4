package io.tieredcache.impl.value;

/** A result that can't be stored faithfully, or is too large. The message never holds a value. */
public final class UnstorableValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean tooLarge;

    UnstorableValueException(String reason) {
        this(reason, false);
    }

    UnstorableValueException(String reason, boolean tooLarge) {
        super(reason);
        this.tooLarge = tooLarge;
    }

    /** Whether the value passed the limit on its encoded size. */
    public boolean tooLarge() {
        return tooLarge;
    }
}
