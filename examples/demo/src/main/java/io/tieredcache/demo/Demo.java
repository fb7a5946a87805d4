package io.tieredcache.demo;

import io.tieredcache.fixtures.LibertyServer;
import io.tieredcache.fixtures.RedisServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;

/** What {@code scripts/demo} runs. The fixtures stop their servers when this JVM exits, on Ctrl-C too. */
public final class Demo {
    // Liberty would start with a few threads, and queue most of the stampede in front of the cache.
    private static final String SERVER_XML = ShopDatabase.DATA_SOURCE + "<executor coreThreads=\"120\"/>";
    private static final Pattern WARNING_OR_ERROR = Pattern.compile("^\\[[^]]+] \\p{XDigit}{8} \\S+ +[WE] ");

    private final Transcript transcript = new Transcript();
    private volatile boolean stopping;

    private Demo() {}

    /** Takes the shop's directory, and {@code --check} to exit after the walk. */
    public static void main(String[] arguments) throws InterruptedException {
        Demo demo = new Demo();
        Runtime.getRuntime().addShutdownHook(new Thread(demo::announceStop));
        int status = 1;
        try {
            status = demo.run(Path.of(arguments[0]), List.of(arguments).contains("--check")) ? 0 : 1;
        } catch (ExecutionException | SQLException | RuntimeException e) {
            // On Ctrl-C the servers may die before this JVM hears of it, and what they break is no failure.
            Thread.sleep(200);
            if (!demo.stopping) {
                System.getLogger("demo").log(System.Logger.Level.ERROR, "The demo failed", e);
            }
        }
        System.exit(status);
    }

    private boolean run(Path shop, boolean checkOnly) throws SQLException, InterruptedException, ExecutionException {
        System.out.println("Starting Redis, the database and two Open Liberty nodes.");
        long start = System.nanoTime();
        RedisServer redis = RedisServer.start();
        ShopDatabase database = new ShopDatabase();
        Map<String, String> properties = new HashMap<>(database.connectionProperties());
        properties.put("tieredcache.redis.uri", redis.uri());
        CompletableFuture<Node> startingA = startNode("A", shop, properties);
        CompletableFuture<Node> startingB = startNode("B", shop, properties);
        database.fill(shop.resolve("src/main/sql/shop.sql"));
        System.out.printf(Locale.ROOT, "  The database holds %,d products.%n", database.products());
        List<Node> nodes = List.of(startingA.get(), startingB.get());
        System.out.printf(
                Locale.ROOT, "  Both nodes are up after %.0f s. Warming them up.%n", (System.nanoTime() - start) / 1e9);

        try {
            Walk walk = new Walk(nodes.get(0), nodes.get(1), redis, database, transcript);
            walk.warmUp();
            walk.run();
        } finally {
            if (!stopping) {
                reviewLogs(nodes);
            }
        }
        System.out.println("\n" + transcript.verdict());
        if (!checkOnly) {
            printUrls(nodes, redis);
            new CountDownLatch(1).await();
        }
        return transcript.passed();
    }

    private static CompletableFuture<Node> startNode(String name, Path shop, Map<String, String> properties) {
        return CompletableFuture.supplyAsync(
                () -> new Node(name, LibertyServer.start(shop.resolve("target/shop.war"), properties, SERVER_XML)),
                task -> new Thread(task, "start-" + name).start());
    }

    private void reviewLogs(List<Node> nodes) {
        transcript.step("Logs");
        for (Node node : nodes) {
            List<String> complaints = node.server()
                    .log()
                    .lines()
                    .filter(WARNING_OR_ERROR.asPredicate())
                    .toList();
            complaints.stream().limit(10).forEach(System.out::println);
            transcript.expect("warnings and errors on node " + node, 0, complaints.size());
        }
    }

    private static void printUrls(List<Node> nodes, RedisServer redis) {
        for (Node node : nodes) {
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
                """,
                nodes.get(0).priceUrl(Walk.REPRICED_PRODUCT),
                nodes.get(1).productUrl(Walk.REPRICED_PRODUCT),
                redis.uri());
    }

    private void announceStop() {
        stopping = true;
        System.out.println("\nStopping the nodes, Redis and the database.");
    }
}
