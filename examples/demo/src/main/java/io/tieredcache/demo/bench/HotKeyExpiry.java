package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Wrk.Traffic;
import io.tieredcache.demo.site.ShopDatabase;
import io.tieredcache.demo.site.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The clients of both nodes read one product that lives for a second, from the slow database.
 *
 * @param expiries times that Redis lacked the entry and then had it again
 * @param loads by the database's count
 */
record HotKeyExpiry(long requests, int expiries, double loads, double slowestMillis) {
    static final Map<String, String> SHORT_LIFE = Map.of("ttl", "1s", "jitter", "0");
    static final Map<String, String> REFRESHED = Map.of("ttl", "5s", "jitter", "0", "refresh-after", "1s");

    private static final String ENTRY = "shop:{products:1}";
    private static final int SECONDS = 7;

    static HotKeyExpiry measure(Lab lab, Map<String, String> options) {
        return lab.with(List.of(Site.PRODUCTS), options, () -> {
            lab.clearProducts();
            return lab.withSlowDatabase(() -> watch(lab));
        });
    }

    private static HotKeyExpiry watch(Lab lab) {
        lab.site.nodes().forEach(node -> node.product(1));
        long queries = lab.database.queries();
        List<Wrk> load = lab.site.nodes().stream()
                .map(node -> new Wrk(node, Traffic.ONE_PRODUCT, SECONDS))
                .toList();
        CompletableFuture<List<Wrk.Result>> ended = CompletableFuture.supplyAsync(() -> {
            List<Wrk.Result> results = load.stream().map(Wrk::result).toList();
            lab.awaitCalm();
            return results;
        });
        // A load takes far longer than this pause, so no absence goes unseen.
        int expiries = 0;
        for (boolean present = true;
                !ended.isDone();
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos())) {
            boolean before = present;
            present = lab.site.redis().admin().exists(ENTRY);
            expiries += present && !before ? 1 : 0;
        }
        List<Wrk.Result> results = ended.join();
        results.forEach(result -> Lab.requireRejected(0, result));
        return new HotKeyExpiry(
                results.stream().mapToLong(Wrk.Result::requests).sum(),
                expiries,
                (double) (lab.database.queries() - queries) / ShopDatabase.QUERIES_PER_DESCRIPTION,
                results.stream().mapToDouble(Wrk.Result::slowest).max().orElseThrow());
    }
}
