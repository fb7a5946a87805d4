package io.tieredcache.it.history;

import static io.tieredcache.it.history.Subject.Trait.BACKUP;
import static io.tieredcache.it.history.Subject.Trait.FALLBACK;
import static io.tieredcache.it.history.Subject.Trait.SHARDS;
import static io.tieredcache.it.history.Subject.Trait.TAGS;
import static io.tieredcache.it.history.Subject.Trait.TENANTS;

import io.tieredcache.fixtures.CdiNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The caches under test. Entries outlive any run, and there is no second delete, so that expiry hides no lost eviction;
 * only the caches whose subject is expiry have short lives.
 */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes its collections after the constructor.
public enum Subject {
    PLAIN(Rows.Plain.class, Map.of()),
    SHARDED(Rows.Sharded.class, Map.of(), SHARDS, TAGS),
    DUAL(Rows.Dual.class, Map.of("ttl", "1s", "local-ttl", "PT1S"), BACKUP),
    VERIFIED(Rows.Verified.class, Map.of("consistency", "version"), SHARDS, TAGS),
    TIMED(Rows.Timed.class, Map.of("consistency", "ttl", "local-ttl", "PT1S"), TAGS),
    SCOPED(
            Rows.Scoped.class,
            Map.of("ttl", "3s", "local-ttl", "PT1S", "bloom-expected-keys", "1000"),
            TENANTS,
            SHARDS,
            BACKUP,
            TAGS),
    FILTERED(Rows.Filtered.class, Map.of("bloom-expected-keys", "70", "bloom-rebuild-interval", "3s"), SHARDS),
    REFRESHED(
            Rows.Refreshed.class,
            Map.of("ttl", "never", "refresh-after", "4s", "local-refresh-after", "2s"),
            SHARDS,
            TAGS),
    SOFT(Rows.Soft.class, Map.of("ttl", "4s", "soft-timeout", "5ms"), SHARDS, BACKUP),
    LIMITED(Rows.Limited.class, Map.of("ttl", "5s", "max-concurrent-loads", "1"), BACKUP, FALLBACK),
    SWITCHED(Rows.Switched.class, Map.of("backup-ttl", "2d"), SHARDS, BACKUP, TAGS);

    static final List<Subject> ALL = List.of(values());
    private static final Map<String, Subject> BY_NAME =
            ALL.stream().collect(Collectors.toMap(Subject::cache, Function.identity()));

    final Class<? extends Rows> bean;
    final long localTtlMillis;
    private final String cache = name().toLowerCase(Locale.ROOT);
    private final Set<Trait> traits;
    private final Map<String, String> options = new HashMap<>(Map.of(
            "consistency",
            "broadcast",
            "ttl",
            "1d",
            "local-ttl",
            "P1D",
            "second-evict-delay",
            "0",
            "lock-timeout",
            "1s",
            "max-concurrent-loads",
            "64"));

    /** What takes more than an option. */
    enum Trait {
        SHARDS,
        BACKUP,
        TENANTS,
        TAGS,
        FALLBACK
    }

    Subject(Class<? extends Rows> bean, Map<String, String> options, Trait... traits) {
        this.bean = bean;
        this.traits = Set.of(traits);
        this.options.putAll(options);
        this.localTtlMillis = Duration.parse(this.options.get("local-ttl")).toMillis();
    }

    static Subject named(String cache) {
        return BY_NAME.get(cache);
    }

    static Subject of(Class<?> bean) {
        return ALL.stream()
                .filter(subject -> subject.bean.isAssignableFrom(bean))
                .findAny()
                .orElseThrow();
    }

    String cache() {
        return cache;
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean verifiesHits() {
        return options.get("consistency").equals("version");
    }

    boolean hearsBroadcasts() {
        return options.get("consistency").equals("broadcast");
    }

    int mostLoads() {
        return Integer.parseInt(options.get("max-concurrent-loads"));
    }

    void configure(CdiNode.Builder node) {
        node.weld(weld -> weld.addBeanClass(bean));
        options.forEach((option, value) -> node.set("tieredcache.cache." + cache + "." + option, value));
    }
}
