package io.tieredcache.it.history;

import io.tieredcache.fixtures.CdiNode;
import java.time.Duration;
import java.util.Locale;

/**
 * The caches under test. Entries outlive any run, and there is no second delete, so that expiry hides no lost eviction;
 * only the two caches whose subject is expiry have short lives.
 */
public enum Subject {
    PLAIN(Rows.Plain.class, "broadcast", Duration.ofDays(1), Duration.ofDays(1)),
    SHARDED(Rows.Sharded.class, "broadcast", Duration.ofDays(1), Duration.ofDays(1)),
    DUAL(Rows.Dual.class, "broadcast", Duration.ofSeconds(1), Duration.ofSeconds(1)),
    VERIFIED(Rows.Verified.class, "version", Duration.ofDays(1), Duration.ofDays(1)),
    TIMED(Rows.Timed.class, "ttl", Duration.ofDays(1), Duration.ofSeconds(1));

    final Class<? extends Rows> bean;
    final long localTtlMillis;
    private final String consistency;
    private final Duration ttl;

    Subject(Class<? extends Rows> bean, String consistency, Duration ttl, Duration localTtl) {
        this.bean = bean;
        this.consistency = consistency;
        this.ttl = ttl;
        this.localTtlMillis = localTtl.toMillis();
    }

    String cache() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean verifiesHits() {
        return consistency.equals("version");
    }

    boolean hearsBroadcasts() {
        return consistency.equals("broadcast");
    }

    void configure(CdiNode.Builder node) {
        String prefix = "tieredcache.cache." + cache() + ".";
        node.weld(weld -> weld.addBeanClass(bean))
                .set(prefix + "consistency", consistency)
                .set(prefix + "ttl", ttl)
                .set(prefix + "local-ttl", localTtlMillis + "ms")
                .set(prefix + "second-evict-delay", 0)
                .set(prefix + "lock-timeout", "1s");
    }
}
