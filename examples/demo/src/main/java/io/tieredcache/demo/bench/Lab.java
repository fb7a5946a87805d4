package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Wrk.Traffic;
import io.tieredcache.demo.site.MariaDatabase;
import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.awaitility.Awaitility;

/**
 * The shop on MariaDB, set up for measuring. Node A is the one that is timed, and has both compilers. Node B has no Bloom
 * filter, which can't be switched off at run time.
 */
final class Lab {
    /** What the slow database adds to each load of a description. */
    static final Duration ADDED_LATENCY = Duration.ofMillis(300);

    final MariaDatabase database = MariaDatabase.start();
    final Site site;
    private final boolean quick;

    Lab(boolean quick) throws SQLException {
        this.quick = quick;
        ServerSetup a = new ServerSetup()
                .requestThreads(Wrk.CLIENTS)
                .jvmOptions("-XX:TieredStopAtLevel=" + (quick ? 1 : 4), "-Xms1536m", "-Xmx1536m");
        ServerSetup b = new ServerSetup()
                .requestThreads(Wrk.CLIENTS)
                .properties(Map.of("tieredcache.cache.products.bloom-expected-keys", "off"));
        site = Site.start(ServerKind.LIBERTY, database, a, b);
        site.a().awaitFilter();
    }

    /** Returns how long a run takes that is meant to take that long. */
    private int seconds(int inFull) {
        return quick ? Math.min(inFull, 2) : inFull;
    }

    /** Runs traffic in which each product that exists must be served, and no other. */
    Run run(Node node, Traffic traffic, int seconds) {
        return run(node, traffic, seconds, Wrk.CLIENTS);
    }

    Run run(Node node, Traffic traffic, int seconds, int connections) {
        Usage before = usage();
        Wrk.Result clients = new Wrk(node, traffic, seconds(seconds), connections).result();
        awaitCalm();
        boolean unknown = traffic == Traffic.REPEATED_UNKNOWN || traffic == Traffic.NEW_UNKNOWN;
        requireRejected(unknown ? clients.requests() : 0, clients);
        return new Run(clients, usage().since(before));
    }

    static void requireRejected(long expected, Wrk.Result clients) {
        if (clients.rejected() != expected) {
            throw new IllegalStateException("Expected " + expected + " replies with an error status: " + clients);
        }
    }

    <T> T withSlowDatabase(Supplier<T> work) {
        database.slowDown(ADDED_LATENCY);
        T result = work.get();
        database.speedUp();
        return result;
    }

    /** Does the work with these options switched on both nodes. */
    <T> T with(List<String> caches, Map<String, String> options, Supplier<T> work) {
        for (Node node : site.nodes()) {
            caches.forEach(cache -> options.forEach((option, value) -> node.set(cache, option, value)));
        }
        T result = work.get();
        for (Node node : site.nodes()) {
            caches.forEach(cache -> options.keySet().forEach(option -> node.reset(cache, option)));
        }
        return result;
    }

    /** Removes all descriptions, and waits for the new Bloom filter, whose query no run should count. */
    void clearProducts() {
        site.a().clear(Site.PRODUCTS);
        site.a().awaitFilter();
    }

    /** Waits for the requests that wrk has left behind. */
    void awaitCalm() {
        Awaitility.await("the database to be idle")
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .during(Duration.ofMillis(100))
                .atMost(Duration.ofMinutes(1))
                .until(() -> database.running() == 0);
    }

    private Usage usage() {
        return Usage.of(site, database);
    }
}
