package io.tieredcache.demo.bench;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.util.stream.LongStream;

/** The bytes of a product's two entries in each tier. */
record Sizes(double inRedis, double onHeap) {
    private static final int SAMPLE = 100;

    static Sizes measure(Site site) {
        Node a = site.a();
        double inRedis = LongStream.rangeClosed(1_001, 1_000 + SAMPLE)
                .map(id -> {
                    a.product(id);
                    return Site.PAGE_CACHES.stream()
                            .mapToLong(cache -> site.redis().admin().memoryUsage("shop:{" + cache + ":" + id + "}"))
                            .sum();
                })
                .average()
                .orElseThrow();
        double onHeap = Site.PAGE_CACHES.stream()
                .mapToDouble(cache -> (double) a.statistic(cache, "localBytes") / a.statistic(cache, "localEntries"))
                .sum();
        return new Sizes(inRedis, onHeap);
    }
}
