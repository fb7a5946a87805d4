package io.tieredcache.cdc.cdi;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.cdc.binlog.BinlogSettings;
import io.tieredcache.cdc.mapping.Rule;
import io.tieredcache.impl.config.KeyStores;
import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Problems;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The configuration, read and checked. It can be used only if there are no problems. */
final class CdcSettings {
    final List<Rule> rules;
    final @Nullable BinlogSettings binlog;
    final int maxMessageBytes;
    final Duration messageWait;
    final @Nullable String queue;
    final String connectionFactory;

    private final Config config;
    private final Problems problems;

    CdcSettings(Config config, List<Rule> rules, Problems problems) {
        this.config = config;
        this.problems = problems;
        this.rules = rules;
        maxMessageBytes =
                requireNonNull(CdcOptions.MAX_SIZE.read(config, problems)).intValue();
        messageWait = requireNonNull(CdcOptions.WAIT.read(config, problems));
        queue = CdcOptions.QUEUE.read(config, problems);
        connectionFactory = requireNonNull(CdcOptions.CONNECTION_FACTORY.read(config, problems));
        binlog = binlog();
    }

    private @Nullable BinlogSettings binlog() {
        if (rules.isEmpty() && problems.isEmpty() && isSet(CdcOptions.URI)) {
            problems.add(
                    CdcOptions.URI.name(),
                    "is set, but no table is mapped; add a line such as tieredcache.cdc.cache.products=product(id)");
        }
        InetSocketAddress server = CdcOptions.URI.read(config, problems);
        String username = CdcOptions.USERNAME.read(config, problems);
        String password = requireNonNullElse(CdcOptions.PASSWORD.read(config, problems), "");
        Duration lease = requireNonNull(CdcOptions.LEASE.read(config, problems));
        SSLContext tls = tls();
        if (server != null && username == null) {
            problems.add(CdcOptions.USERNAME.name(), "is required with " + CdcOptions.URI.name());
        }
        return server == null || username == null
                ? null
                : new BinlogSettings(server.getHostString(), server.getPort(), username, password, tls, lease);
    }

    private @Nullable SSLContext tls() {
        if (!requireNonNull(CdcOptions.TLS.read(config, problems))) {
            if (isSet(CdcOptions.TRUST_STORE) && !isSet(CdcOptions.TLS)) {
                problems.add(CdcOptions.TRUST_STORE.name(), "is not used without " + CdcOptions.TLS.name() + "=true");
            }
            return null;
        }
        KeyStore store = KeyStores.open(config, CdcOptions.TRUST_STORE, CdcOptions.TRUST_STORE_PASSWORD, problems);
        try {
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            problems.add(CdcOptions.TLS.name(), "TLS can't be set up: " + e);
            return null;
        }
    }

    private boolean isSet(Option<?> option) {
        return config.getOptionalValue(option.name(), String.class)
                .filter(text -> !text.isBlank())
                .isPresent();
    }
}
