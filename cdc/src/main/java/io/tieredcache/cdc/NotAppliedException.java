package io.tieredcache.cdc;

/** A message's evictions may not have reached every node. It must be delivered again. */
public class NotAppliedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public NotAppliedException(String message) {
        super(message);
    }

    public NotAppliedException(String message, Throwable cause) {
        super(message, cause);
    }
}
