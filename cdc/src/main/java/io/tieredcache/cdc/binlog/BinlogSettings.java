package io.tieredcache.cdc.binlog;

import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * The server whose binlog is read.
 *
 * @param tls null for a connection in the clear
 */
public record BinlogSettings(
        String host,
        int port,
        String username,
        String password,
        @Nullable SSLContext tls,
        Duration lease) {

    /** Without the password. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
