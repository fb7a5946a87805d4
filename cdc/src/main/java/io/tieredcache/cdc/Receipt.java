package io.tieredcache.cdc;

import java.util.Optional;

/**
 * What became of a message that needs no further delivery.
 *
 * @param refusal why it can never be applied; it quotes no value from the message
 */
public record Receipt(Optional<String> refusal) {

    public boolean isApplied() {
        return refusal.isEmpty();
    }
}
