package io.tieredcache.demo.bench;

import io.tieredcache.demo.site.Site;

/** What it takes to fill the empty cache with all descriptions. */
record Preload(long queries, double seconds) {

    static Preload measure(Lab lab) {
        long queries = lab.database.queries();
        long start = System.nanoTime();
        lab.site.a().preload(Site.PRODUCTS);
        return new Preload(lab.database.queries() - queries, (System.nanoTime() - start) / 1e9);
    }
}
