package io.tieredcache.cdc;

import org.jspecify.annotations.Nullable;

/**
 * Applies the messages of a queue to the caches: Canal's flat JSON, Debezium's JSON, and TieredCache's own. Inject it into
 * any listener. It is thread-safe, and messages may come twice or out of order.
 *
 * <p>When a call returns, the message is safe to acknowledge: either Redis has confirmed its evictions, or it can never be
 * applied, which has been logged and counted and which the receipt explains. When it throws, have the message delivered
 * again.
 */
public interface ChangeEvents {

    /**
     * Applies one message, at once even inside a transaction. Null or empty is a tombstone, which evicts nothing.
     *
     * @throws NotAppliedException if the message must be delivered again
     */
    Receipt apply(@Nullable String json);

    /** Does the same for JSON in UTF-8. */
    Receipt apply(byte @Nullable [] json);

    /** Logs and counts a message that has no such body. */
    Receipt refuse(String reason);

    /** The size above which a message is refused. A listener need read only one byte more than this. */
    int maxBytes();
}
