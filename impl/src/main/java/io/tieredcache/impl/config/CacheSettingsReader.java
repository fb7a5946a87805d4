package io.tieredcache.impl.config;

import static io.tieredcache.impl.config.CacheOptions.BACKUP_TTL;
import static io.tieredcache.impl.config.CacheOptions.CONSISTENCY;
import static io.tieredcache.impl.config.CacheOptions.ENABLED;
import static io.tieredcache.impl.config.CacheOptions.IN_TRANSACTION;
import static io.tieredcache.impl.config.CacheOptions.JITTER;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_ENABLED;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_MAX_ENTRIES;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_MAX_SIZE;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_TTL;
import static io.tieredcache.impl.config.CacheOptions.LOCK_TIMEOUT;
import static io.tieredcache.impl.config.CacheOptions.LOCK_WAIT;
import static io.tieredcache.impl.config.CacheOptions.MAX_VALUE_SIZE;
import static io.tieredcache.impl.config.CacheOptions.NULL_TTL;
import static io.tieredcache.impl.config.CacheOptions.REMOTE_ENABLED;
import static io.tieredcache.impl.config.CacheOptions.SECOND_EVICT_DELAY;
import static io.tieredcache.impl.config.CacheOptions.SHARDS;
import static io.tieredcache.impl.config.CacheOptions.TTL;
import static io.tieredcache.impl.config.CacheOptions.VERSION;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Resolves one cache's options: its own property, then the annotation, then the default property, then the built-in. */
public final class CacheSettingsReader {
    static final String CACHE_PREFIX = "tieredcache.cache.";
    static final String DEFAULT_PREFIX = "tieredcache.default.";

    private final Config config;
    private final String cache;
    private final Declaration declaration;
    private final Problems problems;

    private CacheSettingsReader(Config config, String cache, Declaration declaration, Problems problems) {
        this.config = config;
        this.cache = cache;
        this.declaration = declaration;
        this.problems = problems;
    }

    /** A value that can't be used is noted, and the next source's is taken, so that checking goes on. */
    public static CacheSettings read(Config config, String cache, Declaration declaration, Problems problems) {
        return new CacheSettingsReader(config, cache, declaration, problems).settings();
    }

    private CacheSettings settings() {
        Duration ttl = required(TTL);
        Duration nullTtl = required(NULL_TTL);
        return new CacheSettings(
                ttl,
                required(JITTER),
                required(LOCAL_TTL),
                requireNonNullElse(optional(LOCAL_MAX_SIZE), 0L),
                requireNonNullElse(optional(LOCAL_MAX_ENTRIES), 0),
                nullTtl.compareTo(ttl) < 0 ? nullTtl : ttl,
                backupTtl(ttl),
                applies(SHARDS, declaration.member(SHARDS) != null, "@HotKey") ? required(SHARDS) : 0,
                required(LOCK_TIMEOUT),
                required(LOCK_WAIT),
                required(IN_TRANSACTION),
                required(CONSISTENCY),
                required(SECOND_EVICT_DELAY),
                required(MAX_VALUE_SIZE).intValue(),
                requireNonNullElse(optional(VERSION), ""),
                required(ENABLED),
                required(LOCAL_ENABLED),
                required(REMOTE_ENABLED));
    }

    private Duration backupTtl(Duration ttl) {
        if (!applies(BACKUP_TTL, declaration.dualKey(), "@DualKey")) {
            return Duration.ZERO;
        }
        Duration backupTtl = required(BACKUP_TTL);
        if (backupTtl.compareTo(ttl) <= 0) {
            problems.add(
                    ownProperty(BACKUP_TTL),
                    "the backup (%s) would not outlive the main key (ttl %s); make backup-ttl longer than ttl"
                            .formatted(backupTtl, ttl));
        }
        return backupTtl;
    }

    private boolean applies(Option<?> option, boolean annotated, String annotation) {
        if (!annotated
                && config.getOptionalValue(ownProperty(option), String.class).isPresent()) {
            problems.add(
                    ownProperty(option),
                    "has no effect without " + annotation + "; add that to the cached method, or remove the property");
        }
        return annotated;
    }

    private <T> T required(Option<T> option) {
        return requireNonNull(optional(option));
    }

    @SuppressWarnings("unchecked") // a member's value comes from its own option's parser
    private <T> @Nullable T optional(Option<T> option) {
        T value = property(config, ownProperty(option), option, problems);
        Declaration.Member member = declaration.member(option);
        if (value == null && member != null) {
            value = (T) member.value();
        }
        return value != null ? value : propertyOrBuiltIn(config, DEFAULT_PREFIX + option.name(), option, problems);
    }

    private String ownProperty(Option<?> option) {
        return CACHE_PREFIX + cache + "." + option.name();
    }

    static <T> @Nullable T propertyOrBuiltIn(Config config, String name, Option<T> option, Problems problems) {
        T value = property(config, name, option, problems);
        String builtIn = option.builtIn();
        return value != null || builtIn == null ? value : option.parser().apply(builtIn);
    }

    static <T> @Nullable T property(Config config, String name, Option<T> option, Problems problems) {
        return config.getOptionalValue(name, String.class)
                .filter(text -> !text.isBlank())
                .map(text -> option.parse(text, name, problems))
                .orElse(null);
    }
}
