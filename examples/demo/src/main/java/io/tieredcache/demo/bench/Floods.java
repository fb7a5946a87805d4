package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Wrk.Traffic;
import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.util.List;
import java.util.Map;

/** Unknown ids against each defence. */
record Floods(Run undefended, Defence nulls, Defence nullsAndFilter) {
    private static final int SECONDS = 3;

    record Defence(Run repeated, Run neverRepeated) {}

    static Floods measure(Lab lab) {
        Run undefended = lab.with(
                List.of(Site.PRODUCTS),
                Map.of("null-ttl", "0"),
                () -> lab.run(lab.site.b(), Traffic.REPEATED_UNKNOWN, SECONDS));
        return new Floods(undefended, flood(lab, lab.site.b()), flood(lab, lab.site.a()));
    }

    /** The share of the requests that cost no query. With no cache, each costs one. */
    static double removed(Run run) {
        return 1 - run.perRequest(Usage::queries);
    }

    private static Defence flood(Lab lab, Node node) {
        return new Defence(
                lab.run(node, Traffic.REPEATED_UNKNOWN, SECONDS), lab.run(node, Traffic.NEW_UNKNOWN, SECONDS));
    }
}
