package io.tieredcache.impl.config;

import org.jspecify.annotations.Nullable;

/** A user and a password, either of which may be missing. */
public record Credentials(
        @Nullable String username, @Nullable String password) {

    @Override
    public String toString() {
        return "Credentials[" + username + "]";
    }
}
