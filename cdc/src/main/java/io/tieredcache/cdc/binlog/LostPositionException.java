package io.tieredcache.cdc.binlog;

/** The server's log does not go on from the saved position. */
final class LostPositionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LostPositionException(String reason) {
        super(reason);
    }
}
