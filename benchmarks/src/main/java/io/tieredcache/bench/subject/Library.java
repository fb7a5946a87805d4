package io.tieredcache.bench.subject;

import java.util.Locale;

/** What can be measured. */
public enum Library {
    OURS("TieredCache"),
    SPRING("Spring Cache"),
    JETCACHE("JetCache"),
    JETCACHE_LETTUCE("JetCache/Lettuce"),
    REDISSON("Redisson"),
    FLOOR("floor");

    private final String title;

    Library(String title) {
        this.title = title;
    }

    public Subject start(Settings settings) {
        return switch (this) {
            case OURS -> new Ours(settings);
            case SPRING -> new SpringCache(settings);
            case JETCACHE -> JetCache.overJedis(settings);
            case JETCACHE_LETTUCE -> JetCache.overLettuce(settings);
            case REDISSON -> new RedissonMap(settings);
            case FLOOR -> settings.tiers() == Tiers.REDIS ? new BareJedis(settings) : new BareCaffeine(settings);
        };
    }

    public String title() {
        return title;
    }

    /** Returns the name for command lines. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
