package io.tieredcache.cdc.cdi;

import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Parsers;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options of this artifact, besides the mappings. */
final class CdcOptions {
    static final String PREFIX = "tieredcache.cdc.";

    private static final Pattern SERVER = Pattern.compile(
            "(?:jdbc:)?(?:mysql|mariadb)://(?:([\\w.-]+)|\\[([\\p{XDigit}:.]+)])(?::(\\d{1,5}))?/?",
            Pattern.CASE_INSENSITIVE);
    private static final int LAST_PORT = 65_535;

    static final Option<InetSocketAddress> URI = new Option<>(PREFIX + "binlog.uri", null, CdcOptions::server);
    static final Option<String> USERNAME = text("binlog.username");
    static final Option<String> PASSWORD = text("binlog.password");
    static final Option<Boolean> TLS = new Option<>(PREFIX + "binlog.tls.enabled", "false", Parsers::flag);
    static final Option<String> TRUST_STORE = text("binlog.tls.trust-store");
    static final Option<String> TRUST_STORE_PASSWORD = text("binlog.tls.trust-store-password");
    static final Option<Duration> LEASE = new Option<>(PREFIX + "binlog.lease", "5s", Parsers.durationFrom(1_000));
    static final Option<Long> MAX_SIZE = new Option<>(PREFIX + "messages.max-size", "4MB", Parsers.sizeUpTo("256MB"));
    static final Option<Duration> WAIT = new Option<>(PREFIX + "messages.wait", "10s", Parsers.durationFrom(0));
    static final Option<String> QUEUE = text("durable.queue");
    static final Option<String> CONNECTION_FACTORY = new Option<>(
            PREFIX + "durable.connection-factory", "java:comp/DefaultJMSConnectionFactory", Function.identity());

    private CdcOptions() {}

    static List<Option<?>> all() {
        return List.of(
                URI,
                USERNAME,
                PASSWORD,
                TLS,
                TRUST_STORE,
                TRUST_STORE_PASSWORD,
                LEASE,
                MAX_SIZE,
                WAIT,
                QUEUE,
                CONNECTION_FACTORY);
    }

    private static Option<String> text(String name) {
        return new Option<>(PREFIX + name, null, Function.identity());
    }

    /** The text is never quoted, since it may hold a password. */
    private static InetSocketAddress server(String text) {
        Matcher uri = SERVER.matcher(text);
        int port = !uri.matches() ? 0 : uri.group(3) == null ? 3306 : Integer.parseInt(uri.group(3));
        if (port < 1 || port > LAST_PORT) {
            throw new IllegalArgumentException(
                    "write mysql://host:3306 or mariadb://host:3306, and nothing more: the login has"
                            + " options of its own, and a database is named with its table, as in shop.product(id)");
        }
        return InetSocketAddress.createUnresolved(uri.group(1) != null ? uri.group(1) : uri.group(2), port);
    }
}
