package io.tieredcache.cdc.message;

/** Says why a message can never be applied, and quotes none of its values. */
final class RefusalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Whether it may well be a true change, of a large row. */
    final boolean tooLarge;

    RefusalException(String reason) {
        this(reason, false);
    }

    RefusalException(String reason, boolean tooLarge) {
        super(reason, null, false, false);
        this.tooLarge = tooLarge;
    }
}
