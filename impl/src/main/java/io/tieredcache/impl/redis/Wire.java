package io.tieredcache.impl.redis;

import io.tieredcache.impl.config.Credentials;
import io.tieredcache.impl.config.RedisSettings;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.DefaultJedisSocketFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.util.IOUtils;

/** One logged-in connection, which any thread can cut. It never reconnects, since Jedis would do so without logging in. */
final class Wire extends Connection {
    /** A server on the same host answers sooner than a sleeping thread is woken. */
    private static final long NEAR_NANOS = 60_000;

    private static final int TRIPS_BETWEEN_TRIES = 64;

    private final Socket plain;
    private int tripsUntilNextTry;

    private Wire(Socket plain, Socket outer, JedisClientConfig config) {
        super(
                () -> {
                    if (plain.isClosed()) {
                        throw new JedisConnectionException("The connection was closed");
                    }
                    return outer;
                },
                config);
        this.plain = plain;
    }

    /** Opens wires to one kind of server. */
    record Dialer(RedisSettings settings, JedisClientConfig config) {

        static Dialer forData(RedisSettings settings) {
            DefaultJedisClientConfig.Builder config =
                    login(settings, settings.credentials()).database(settings.database());
            if (settings.mode() == RedisSettings.Mode.CLUSTER
                    && settings.readFrom() == RedisSettings.ReadFrom.REPLICA) {
                config.readOnlyForRedisClusterReplicas();
            }
            return new Dialer(settings, config.build());
        }

        static Dialer forSentinels(RedisSettings settings) {
            return new Dialer(
                    settings, login(settings, settings.sentinelCredentials()).build());
        }

        private static DefaultJedisClientConfig.Builder login(RedisSettings settings, Credentials credentials) {
            return DefaultJedisClientConfig.builder()
                    .serverDefaultProtocol()
                    .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
                    .timeoutMillis((int) settings.timeout().toMillis())
                    .user(credentials.username())
                    .password(credentials.password());
        }

        Wire open(HostAndPort address) {
            Socket plain = new DefaultJedisSocketFactory(address, config).createSocket();
            try {
                SSLContext tls = settings.tls();
                return new Wire(plain, tls == null ? plain : secure(plain, address, tls), config);
            } catch (IOException | RuntimeException e) {
                IOUtils.closeQuietly(plain);
                throw e instanceof RuntimeException unchecked ? unchecked : new JedisConnectionException(e);
            }
        }

        private static Socket secure(Socket plain, HostAndPort address, SSLContext tls) throws IOException {
            SSLSocket socket =
                    (SSLSocket) tls.getSocketFactory().createSocket(plain, address.getHost(), address.getPort(), true);
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
            socket.startHandshake();
            return socket;
        }
    }

    /** Closes the socket beneath TLS, which frees a thread that is stuck in a read or a write. */
    void cut() {
        IOUtils.closeQuietly(plain);
    }

    /** Stays awake for the reply to what was just pushed, unless the server has lately been too slow for that. */
    @SuppressWarnings("ThreadPriorityCheck") // the server may need this processor
    void awaitNearReply() {
        if (tripsUntilNextTry > 0) {
            tripsUntilNextTry--;
            return;
        }
        try {
            InputStream in = plain.getInputStream();
            for (long start = System.nanoTime(); in.available() == 0; Thread.yield()) {
                if (System.nanoTime() - start > NEAR_NANOS) {
                    tripsUntilNextTry = TRIPS_BETWEEN_TRIES;
                    return;
                }
            }
        } catch (IOException e) {
            throw new JedisConnectionException(e);
        }
    }

    void push() {
        flush();
    }
}
