package io.tieredcache.impl.key;

/** Arguments that can't form a key, although their declared types can. The message never holds a value. */
public final class UnusableKeyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean tooLarge;

    private UnusableKeyException(String message, boolean tooLarge) {
        super(message);
        this.tooLarge = tooLarge;
    }

    static UnusableKeyException pastLimit(String limit) {
        return new UnusableKeyException("The key is too large: " + limit, true);
    }

    static UnusableKeyException because(String reason) {
        return new UnusableKeyException("The key is unusable: " + reason, false);
    }

    static UnusableKeyException wrongClass(Class<?> declared, Object found) {
        return because("it holds a " + found.getClass().getName() + " where exactly " + declared.getTypeName()
                + " is declared; pass that class, or declare a sealed type that permits both");
    }

    /** Whether the key passed the limit of size or nesting, rather than being of a wrong class. */
    public boolean tooLarge() {
        return tooLarge;
    }
}
