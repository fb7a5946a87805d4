package io.tieredcache.impl.config;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Redis.
 *
 * @param servers the server, the sentinels or some of a cluster's nodes; unresolved
 * @param tls null for plain connections
 * @param sentinelPrimary the name that the sentinels know the primary by; empty in other modes
 */
public record RedisSettings(
        String namespace,
        Mode mode,
        List<InetSocketAddress> servers,
        Credentials credentials,
        int database,
        @Nullable SSLContext tls,
        Duration timeout,
        String sentinelPrimary,
        Credentials sentinelCredentials,
        ReadFrom readFrom,
        Duration maxReplicaLag) {

    /** The kind of deployment. */
    public enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    /** Where hits are read. */
    public enum ReadFrom {
        PRIMARY,
        REPLICA
    }
}
