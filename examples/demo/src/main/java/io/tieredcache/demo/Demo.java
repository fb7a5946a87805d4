package io.tieredcache.demo;

import io.tieredcache.demo.live.LivePage;
import io.tieredcache.demo.site.EmbeddedDatabase;
import io.tieredcache.demo.site.MariaDatabase;
import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.ShopDatabase;
import io.tieredcache.demo.site.Site;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;

/** What {@code scripts/demo} runs, which passes its options as system properties. */
public final class Demo {
    // Fewer would queue most of the stampede in front of the cache.
    private static final int REQUEST_THREADS = 120;

    private final ServerKind server = ServerKind.named(System.getProperty("demo.server"));
    private final boolean onMariaDb = System.getProperty("demo.database").equals("mariadb");
    private final boolean checkOnly = Boolean.getBoolean("demo.check");
    private final String screenshot = System.getProperty("demo.screenshot");
    private final Transcript transcript = new Transcript();
    private volatile boolean stopping;

    private Demo() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.setProperty("jdk.httpclient.allowRestrictedHeaders", "host");
        Demo demo = new Demo();
        Runtime.getRuntime().addShutdownHook(new Thread(demo::announceStop));
        int status = 1;
        try {
            status = demo.run() ? 0 : 1;
        } catch (ExecutionException | IOException | SQLException | RuntimeException | Error e) {
            // On Ctrl-C the servers may die before this JVM hears of it, and what they break is no failure.
            Thread.sleep(200);
            if (!demo.stopping) {
                System.getLogger("demo").log(System.Logger.Level.ERROR, "The demo failed", e);
            }
        }
        System.exit(status);
    }

    private boolean run() throws SQLException, IOException, InterruptedException, ExecutionException {
        Site site = start();
        Logs logs = new Logs(site, transcript);
        try {
            Walk walk = new Walk(site, transcript);
            walk.warmUp();
            walk.run();
        } finally {
            if (!stopping) {
                transcript.step("Logs");
                logs.expectNone();
            }
        }
        URI page = LivePage.serve(site);
        if (checkOnly) {
            new BadRequests(transcript).run(site.a(), page);
            try (PageCheck check = new PageCheck(page, transcript)) {
                check.run();
                if (!screenshot.isEmpty()) {
                    check.photograph(Path.of(screenshot));
                }
            }
            logs.expectOnly("Redis trouble");
        }
        System.out.println("\n" + transcript.verdict());
        if (!checkOnly) {
            printUrls(site, page);
            new CountDownLatch(1).await();
        }
        return transcript.passed();
    }

    private Site start() throws SQLException {
        System.out.println("Starting the database, Redis and two " + server + " nodes.");
        long start = System.nanoTime();
        ShopDatabase database = onMariaDb ? MariaDatabase.start() : EmbeddedDatabase.start();
        System.out.printf(Locale.ROOT, "  %s holds %,d products.%n", database, ShopDatabase.PRODUCTS);
        Site site = Site.start(server, database, setup(), setup());
        System.out.printf(
                Locale.ROOT, "  Both nodes are up after %.0f s. Warming them up.%n", (System.nanoTime() - start) / 1e9);
        return site;
    }

    private static ServerSetup setup() {
        return new ServerSetup().requestThreads(REQUEST_THREADS);
    }

    private static void printUrls(Site site, URI page) {
        for (Node node : site.nodes()) {
            System.out.printf(
                    """

                    Node %s
                      %s
                      %s
                      %s
                      %s
                      log: %s
                    """,
                    node,
                    node.productUrl(Walk.REPRICED_PRODUCT),
                    node.bestSellersUrl(Walk.STAMPEDE_CATEGORY),
                    node.statisticsUrl(),
                    node.metricsUrl(),
                    node.server().logFile());
        }
        System.out.printf(
                """

                Change a price on one node, and read it on the other:
                  curl -X PUT -d price=12.50 %s
                  curl %s

                Redis is at %s. Ctrl-C stops everything.

                The live page: %s
                """,
                site.a().priceUrl(Walk.REPRICED_PRODUCT),
                site.b().productUrl(Walk.REPRICED_PRODUCT),
                site.redis().uri(),
                page);
    }

    private void announceStop() {
        stopping = true;
        System.out.println("\nStopping the nodes, Redis and the database.");
    }
}
