package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Wrk.Traffic;
import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.util.Map;
import java.util.function.Supplier;

/** The same traffic with each set of tiers, on one JVM. */
record Throughput(Mode none, Mode redisOnly, Mode both, Run redisReads, Run localReads) {
    private static final int SECONDS = 9;
    private static final Map<String, String> NO_CACHE = Map.of("enabled", "false");
    private static final Map<String, String> REDIS_ONLY = Map.of("local-enabled", "false");

    /** Mixed traffic on the database as it is, and on the slow one. */
    record Mode(String name, Run plain, Run slow) {}

    /** Takes every path, so that the compiler is done with them, and leaves both tiers filled. */
    static void warmUp(Lab lab) {
        // A node's first requests load classes, which can outlast a short run.
        for (Node node : lab.site.nodes()) {
            node.reprice(1, node.product(1).price());
        }
        lab.run(lab.site.b(), Traffic.READS, 3);
        switched(lab, NO_CACHE, () -> gently(lab, Traffic.MIXED, 20));
        gently(lab, Traffic.NEW_UNKNOWN, 2);
        switched(lab, REDIS_ONLY, () -> gently(lab, Traffic.MIXED, 25));
        gently(lab, Traffic.MIXED, 30);
        run(lab, Traffic.MIXED, 18);
    }

    /** Few clients leave the compiler a core. */
    private static Run gently(Lab lab, Traffic traffic, int seconds) {
        return lab.run(lab.site.a(), traffic, seconds, 2);
    }

    /** Caffeine goes first, since switching it off empties it. */
    static Throughput measure(Lab lab) {
        Mode both = measure(lab, "Both tiers");
        run(lab, Traffic.READS, 2);
        Run localReads = run(lab, Traffic.READS, 5);
        Run redisReads = switched(lab, REDIS_ONLY, () -> run(lab, Traffic.READS, 5));
        Mode redisOnly = switched(lab, REDIS_ONLY, () -> measure(lab, "Redis only"));
        Mode none = switched(lab, NO_CACHE, () -> measure(lab, "No cache"));
        return new Throughput(none, redisOnly, both, redisReads, localReads);
    }

    private static Mode measure(Lab lab, String name) {
        Run slow = lab.withSlowDatabase(() -> run(lab, Traffic.MIXED, SECONDS));
        return new Mode(name, run(lab, Traffic.MIXED, SECONDS), slow);
    }

    private static <T> T switched(Lab lab, Map<String, String> options, Supplier<T> work) {
        return lab.with(Site.PAGE_CACHES, options, work);
    }

    private static Run run(Lab lab, Traffic traffic, int seconds) {
        return lab.run(lab.site.a(), traffic, seconds);
    }
}
