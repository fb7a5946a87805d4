package io.tieredcache.impl.config;

import static io.tieredcache.impl.config.GlobalOptions.DATABASE;
import static io.tieredcache.impl.config.GlobalOptions.KEY_STORE;
import static io.tieredcache.impl.config.GlobalOptions.KEY_STORE_PASSWORD;
import static io.tieredcache.impl.config.GlobalOptions.MAX_REPLICA_LAG;
import static io.tieredcache.impl.config.GlobalOptions.MODE;
import static io.tieredcache.impl.config.GlobalOptions.NAMESPACE;
import static io.tieredcache.impl.config.GlobalOptions.PASSWORD;
import static io.tieredcache.impl.config.GlobalOptions.READ_FROM;
import static io.tieredcache.impl.config.GlobalOptions.SENTINEL_PASSWORD;
import static io.tieredcache.impl.config.GlobalOptions.SENTINEL_PRIMARY;
import static io.tieredcache.impl.config.GlobalOptions.SENTINEL_USERNAME;
import static io.tieredcache.impl.config.GlobalOptions.TIMEOUT;
import static io.tieredcache.impl.config.GlobalOptions.TRUST_STORE;
import static io.tieredcache.impl.config.GlobalOptions.TRUST_STORE_PASSWORD;
import static io.tieredcache.impl.config.GlobalOptions.URI;
import static io.tieredcache.impl.config.GlobalOptions.USERNAME;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.config.RedisSettings.Mode;
import io.tieredcache.impl.config.RedisSettings.ReadFrom;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Reads the options of the whole application, and checks them against each other. */
public final class RedisSettingsReader {
    private final Config config;
    private final Problems problems;

    private RedisSettingsReader(Config config, Problems problems) {
        this.config = config;
        this.problems = problems;
    }

    /** Returns null without a usable URI. */
    public static @Nullable RedisSettings read(Config config, Problems problems) {
        return new RedisSettingsReader(config, problems).settings();
    }

    private @Nullable RedisSettings settings() {
        RedisUri uri = value(URI);
        String namespace = value(NAMESPACE);
        Mode mode = requireNonNull(value(MODE));
        Duration timeout = requireNonNull(value(TIMEOUT));
        ReadFrom readFrom = requireNonNull(value(READ_FROM));
        Duration maxReplicaLag = requireNonNull(value(MAX_REPLICA_LAG));
        if (uri == null) {
            return null;
        }
        int database = requireNonNullElse(either(DATABASE, uri.database()), 0);
        String primary = value(SENTINEL_PRIMARY);
        refuse(
                config.getOptionalValue(NAMESPACE.name(), String.class)
                        .orElse("")
                        .isBlank(),
                NAMESPACE,
                "is required with a Redis URI, so that two applications never share entries; set it to the application's name");
        refuse(timeout.toMinutes() >= 10, TIMEOUT, "must be under 10m");
        refuse(
                mode == Mode.STANDALONE && uri.servers().size() > 1,
                MODE,
                "is standalone, but the URI lists several servers; set it to cluster or sentinel");
        refuse(mode == Mode.CLUSTER && database != 0, DATABASE, "must be 0 in a cluster; remove the database number");
        refuse(
                mode == Mode.SENTINEL && primary == null,
                SENTINEL_PRIMARY,
                "is required in sentinel mode; set it to the name in the sentinels' \"sentinel monitor\" line");
        refuse(mode != Mode.SENTINEL && primary != null, MODE, "must be sentinel when a sentinel primary is named");
        refuse(
                mode == Mode.STANDALONE && readFrom == ReadFrom.REPLICA,
                READ_FROM,
                "replicas are known only in cluster or sentinel mode; set " + MODE.name());
        int defaultPort = mode == Mode.SENTINEL ? 26379 : 6379;
        return new RedisSettings(
                requireNonNullElse(namespace, ""),
                mode,
                uri.servers().stream()
                        .map(server -> server.getPort() != 0
                                ? server
                                : InetSocketAddress.createUnresolved(server.getHostString(), defaultPort))
                        .toList(),
                credentials(USERNAME, PASSWORD, uri.credentials()),
                database,
                tls(uri),
                timeout,
                requireNonNullElse(primary, ""),
                credentials(SENTINEL_USERNAME, SENTINEL_PASSWORD, new Credentials(null, null)),
                readFrom,
                maxReplicaLag);
    }

    private Credentials credentials(Option<String> username, Option<String> password, Credentials inUri) {
        Credentials credentials =
                new Credentials(either(username, inUri.username()), either(password, inUri.password()));
        refuse(
                credentials.username() != null && credentials.password() == null,
                password,
                "is required with a user name");
        return credentials;
    }

    private @Nullable SSLContext tls(RedisUri uri) {
        if (!uri.tls()) {
            refuse(
                    value(TRUST_STORE) != null || value(KEY_STORE) != null,
                    URI,
                    "starts with redis://, which is not encrypted, though TLS options are set; write rediss://");
            return null;
        }
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(KeyStores.open(config, TRUST_STORE, TRUST_STORE_PASSWORD, problems));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(clientKeys(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            problems.add(URI.name(), "TLS can't be set up with the stores given: " + e);
            return null;
        }
    }

    private KeyManager @Nullable [] clientKeys() throws GeneralSecurityException {
        KeyStore store = KeyStores.open(config, KEY_STORE, KEY_STORE_PASSWORD, problems);
        if (store == null) {
            return null;
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, requireNonNullElse(value(KEY_STORE_PASSWORD), "").toCharArray());
        return keys.getKeyManagers();
    }

    private <T> @Nullable T either(Option<T> option, @Nullable T inUri) {
        T value = value(option);
        refuse(
                value != null && inUri != null && !value.equals(inUri),
                option,
                "differs from the URI's; keep one of them");
        return value != null ? value : inUri;
    }

    private <T> @Nullable T value(Option<T> option) {
        return option.read(config, problems);
    }

    private void refuse(boolean mistaken, Option<?> option, String mend) {
        if (mistaken) {
            problems.add(option.name(), mend);
        }
    }
}
