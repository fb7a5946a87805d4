package io.tieredcache.impl.config;

import static io.tieredcache.impl.config.CacheOptions.BACKUP_TTL;
import static io.tieredcache.impl.config.CacheOptions.BLOOM_ERROR_RATE;
import static io.tieredcache.impl.config.CacheOptions.BLOOM_EXPECTED_KEYS;
import static io.tieredcache.impl.config.CacheOptions.BLOOM_REBUILD_INTERVAL;
import static io.tieredcache.impl.config.CacheOptions.CONSISTENCY;
import static io.tieredcache.impl.config.CacheOptions.ENABLED;
import static io.tieredcache.impl.config.CacheOptions.IN_TRANSACTION;
import static io.tieredcache.impl.config.CacheOptions.JITTER;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_ENABLED;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_MAX_ENTRIES;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_MAX_SIZE;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_REFRESH_AFTER;
import static io.tieredcache.impl.config.CacheOptions.LOCAL_TTL;
import static io.tieredcache.impl.config.CacheOptions.LOCK_TIMEOUT;
import static io.tieredcache.impl.config.CacheOptions.LOCK_WAIT;
import static io.tieredcache.impl.config.CacheOptions.MAX_CONCURRENT_LOADS;
import static io.tieredcache.impl.config.CacheOptions.MAX_LOAD_RATE;
import static io.tieredcache.impl.config.CacheOptions.MAX_QUEUED_LOADS;
import static io.tieredcache.impl.config.CacheOptions.MAX_VALUE_SIZE;
import static io.tieredcache.impl.config.CacheOptions.NULL_TTL;
import static io.tieredcache.impl.config.CacheOptions.REFRESH_AFTER;
import static io.tieredcache.impl.config.CacheOptions.REMOTE_ENABLED;
import static io.tieredcache.impl.config.CacheOptions.SECOND_EVICT_DELAY;
import static io.tieredcache.impl.config.CacheOptions.SHARDS;
import static io.tieredcache.impl.config.CacheOptions.SOFT_TIMEOUT;
import static io.tieredcache.impl.config.CacheOptions.TTL;
import static io.tieredcache.impl.config.CacheOptions.VERSION;
import static io.tieredcache.impl.config.CacheOptions.WARM_UP_KEYS;
import static io.tieredcache.impl.config.CacheOptions.WARM_UP_RATE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.impl.config.CacheSettingsReader.Choice;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts one cache's options together, and notes those that contradict each other.
 *
 * @param prefix of the cache's own properties
 */
record SettingsRules(Map<String, Choice> choices, String prefix, Declaration declaration, Problems problems) {
    private static final Duration LEAST_UNREAD_LIFE = Duration.ofDays(7);

    CacheSettings settings() {
        Duration ttl = ttl();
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
                required(REMOTE_ENABLED),
                refresh(ttl),
                new CacheSettings.Limits(
                        required(MAX_CONCURRENT_LOADS), required(MAX_LOAD_RATE), required(MAX_QUEUED_LOADS)),
                bloom(),
                new CacheSettings.WarmUp(required(WARM_UP_KEYS), required(WARM_UP_RATE)));
    }

    private boolean neverExpires() {
        return required(TTL).equals(CacheOptions.NEVER);
    }

    private Duration ttl() {
        if (!neverExpires()) {
            return required(TTL);
        }
        Duration refreshAfter = required(REFRESH_AFTER);
        check(TTL, !refreshAfter.isZero(), "never would keep an entry unchanged for good; set refresh-after too");
        return CacheSettings.longer(LEAST_UNREAD_LIFE, refreshAfter.multipliedBy(10));
    }

    private Duration backupTtl(Duration ttl) {
        if (!applies(BACKUP_TTL, declaration.dualKey(), "@DualKey")) {
            return Duration.ZERO;
        }
        Duration backupTtl = required(BACKUP_TTL);
        if (neverExpires()) {
            return ttl.plus(backupTtl);
        }
        check(
                BACKUP_TTL,
                backupTtl.compareTo(ttl) > 0,
                "the backup (%s) would not outlive the main key (ttl %s); make backup-ttl longer than ttl"
                        .formatted(text(BACKUP_TTL), text(TTL)));
        return backupTtl;
    }

    private CacheSettings.Refresh refresh(Duration ttl) {
        Duration after = required(REFRESH_AFTER);
        Duration localAfter = required(LOCAL_REFRESH_AFTER);
        Duration softTimeout = required(SOFT_TIMEOUT);
        checkShorter(REFRESH_AFTER, TTL, ttl);
        checkShorter(LOCAL_REFRESH_AFTER, LOCAL_TTL, required(LOCAL_TTL));
        applies(
                SOFT_TIMEOUT,
                softTimeout.isZero() || !after.isZero() || declaration.dualKey(),
                "refresh-after or @DualKey");
        return new CacheSettings.Refresh(after, localAfter, softTimeout);
    }

    private void checkShorter(Option<Duration> refresh, Option<Duration> life, Duration length) {
        check(
                refresh,
                required(refresh).isZero() || required(refresh).compareTo(length) < 0,
                "the entry would be gone (%s %s) before its refresh (%s); make %s shorter than %s"
                        .formatted(life.name(), text(life), text(refresh), refresh.name(), life.name()));
    }

    private CacheSettings.Bloom bloom() {
        int keys = required(BLOOM_EXPECTED_KEYS);
        check(
                BLOOM_EXPECTED_KEYS,
                keys == 0 || required(CONSISTENCY) == CacheSettings.Consistency.BROADCAST,
                "a Bloom filter learns of new keys from broadcasts; set consistency=broadcast, or turn the filter off");
        return new CacheSettings.Bloom(keys, required(BLOOM_ERROR_RATE), required(BLOOM_REBUILD_INTERVAL));
    }

    private boolean applies(Option<?> option, boolean needMet, String need) {
        check(
                option,
                needMet || !choice(option).own(),
                "has no effect without " + need + "; add that to the cached method, or remove the property");
        return needMet;
    }

    private void check(Option<?> option, boolean sound, String mend) {
        if (!sound) {
            problems.add(prefix + option.name(), mend);
        }
    }

    private String text(Option<?> option) {
        return choice(option).setting().value();
    }

    private <T> T required(Option<T> option) {
        return requireNonNull(optional(option));
    }

    @SuppressWarnings("unchecked") // each value comes from its own option's parser
    private <T> @Nullable T optional(Option<T> option) {
        return (T) choice(option).value();
    }

    private Choice choice(Option<?> option) {
        return requireNonNull(choices.get(option.name()));
    }
}
