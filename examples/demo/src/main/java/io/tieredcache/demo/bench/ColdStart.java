package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Wrk.Traffic;
import io.tieredcache.demo.site.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** Reads from the slow database, just after every description has left the cache. */
record ColdStart(Wrk.Result clients, long mostQueriesAtOnce) {
    static final Map<String, String> LIMITED = Map.of("max-concurrent-loads", "8", "max-queued-loads", "8");

    private static final int SECONDS = 3;

    static ColdStart measure(Lab lab, Map<String, String> options) {
        return lab.with(List.of(Site.PRODUCTS), options, () -> {
            lab.clearProducts();
            return lab.withSlowDatabase(() -> watch(lab));
        });
    }

    double pagesPerSecond() {
        return (clients.requests() - clients.rejected()) / clients.seconds();
    }

    private static ColdStart watch(Lab lab) {
        Wrk load = new Wrk(lab.site.a(), Traffic.READS, SECONDS);
        long most = 0;
        while (load.isRunning()) {
            most = Math.max(most, lab.database.running());
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        Wrk.Result clients = load.result();
        lab.awaitCalm();
        return new ColdStart(clients, most);
    }
}
