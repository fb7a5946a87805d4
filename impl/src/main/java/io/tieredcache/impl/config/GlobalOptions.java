package io.tieredcache.impl.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.config.RedisSettings.Mode;
import io.tieredcache.impl.config.RedisSettings.ReadFrom;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.config.Config;

/** Every option of the whole application, by its full property name. */
public final class GlobalOptions {
    static final Option<String> NAMESPACE = new Option<>("tieredcache.namespace", null, Parsers::namespace);
    public static final Option<List<String>> SKIPPABLE =
            new Option<>("tieredcache.skippable", null, text -> List.of(text.split("[\\s,]+")));
    static final Option<Duration> WARM_UP_TIMEOUT =
            new Option<>("tieredcache.warm-up-timeout", "10s", Parsers::duration);
    static final Option<RedisUri> URI = new Option<>("tieredcache.redis.uri", null, RedisUri::parse);
    static final Option<Mode> MODE = new Option<>("tieredcache.redis.mode", "standalone", Parsers.oneOf(Mode.class));
    static final Option<Duration> TIMEOUT = new Option<>("tieredcache.redis.timeout", "1s", Parsers.durationFrom(10));
    static final Option<String> USERNAME = text("username");
    static final Option<String> PASSWORD = text("password");
    static final Option<Integer> DATABASE = new Option<>("tieredcache.redis.database", null, RedisUri::database);
    static final Option<String> SENTINEL_PRIMARY = text("sentinel.primary");
    static final Option<String> SENTINEL_USERNAME = text("sentinel.username");
    static final Option<String> SENTINEL_PASSWORD = text("sentinel.password");
    static final Option<String> TRUST_STORE = text("tls.trust-store");
    static final Option<String> TRUST_STORE_PASSWORD = text("tls.trust-store-password");
    static final Option<String> KEY_STORE = text("tls.key-store");
    static final Option<String> KEY_STORE_PASSWORD = text("tls.key-store-password");
    static final Option<ReadFrom> READ_FROM =
            new Option<>("tieredcache.redis.read-from", "primary", Parsers.oneOf(ReadFrom.class));
    static final Option<Duration> MAX_REPLICA_LAG =
            new Option<>("tieredcache.redis.max-replica-lag", "1s", Parsers.durationFrom(600));

    private GlobalOptions() {}

    public static List<Option<?>> all() {
        return List.of(
                NAMESPACE,
                SKIPPABLE,
                WARM_UP_TIMEOUT,
                URI,
                MODE,
                TIMEOUT,
                USERNAME,
                PASSWORD,
                DATABASE,
                SENTINEL_PRIMARY,
                SENTINEL_USERNAME,
                SENTINEL_PASSWORD,
                TRUST_STORE,
                TRUST_STORE_PASSWORD,
                KEY_STORE,
                KEY_STORE_PASSWORD,
                READ_FROM,
                MAX_REPLICA_LAG);
    }

    /** The names of the interceptors and decorators that a hit may skip. */
    public static List<String> skippable(Config config, Problems problems) {
        return requireNonNullElse(
                CacheSettingsReader.property(config, SKIPPABLE.name(), SKIPPABLE, problems), List.of());
    }

    /** How long the application's start waits for the warm-up. */
    public static Duration warmUpTimeout(Config config, Problems problems) {
        return requireNonNull(
                CacheSettingsReader.propertyOrBuiltIn(config, WARM_UP_TIMEOUT.name(), WARM_UP_TIMEOUT, problems));
    }

    private static Option<String> text(String name) {
        return new Option<>("tieredcache.redis." + name, null, text -> text);
    }
}
