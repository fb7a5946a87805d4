package io.tieredcache.demo;

import static io.tieredcache.demo.site.Site.OFFERS;
import static io.tieredcache.demo.site.Site.PRODUCTS;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Node.Reply;
import io.tieredcache.demo.site.ShopDatabase;
import io.tieredcache.demo.site.Site;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.fixtures.ServerKind;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.json.JSONArray;
import org.json.JSONObject;

/** The demo's steps. Loads are counted by the database, and Redis commands by Redis. */
final class Walk {
    static final long REPRICED_PRODUCT = 42;
    static final String STAMPEDE_CATEGORY = "SHOES";

    private static final int QUERIES_PER_PAGE = ShopDatabase.QUERIES_PER_DESCRIPTION + 1;
    private static final int WARM_UP = 100;
    private static final int SAMPLE = 200;
    private static final int CALLERS = 200;
    // The library's bound for a node that missed the message. The shop's local-ttl is far longer, so expiry can't pass.
    private static final Duration EVICTION_BOUND = Duration.ofSeconds(2);
    private static final Duration METRICS_DELAY = Duration.ofSeconds(10);

    private final Site site;
    private final Node a;
    private final Node b;
    private final RedisServer redis;
    private final ShopDatabase database;
    private final Transcript transcript;

    Walk(Site site, Transcript transcript) {
        this.site = site;
        this.a = site.a();
        this.b = site.b();
        this.redis = site.redis();
        this.database = site.database();
        this.transcript = transcript;
    }

    /** Takes each path on both nodes with other keys than the steps use, so that these don't time class loading. */
    void warmUp() {
        site.nodes().forEach(Node::awaitFilter);
        for (long id = 5_001; id <= 5_000 + WARM_UP; id++) {
            for (Node node : id % 2 == 0 ? List.of(a, b, b) : List.of(b, a, a)) {
                node.product(id);
            }
        }
        a.bestSellers("HATS");
        b.bestSellers("SHIRTS");
    }

    void run() throws InterruptedException, ExecutionException {
        transcript.step("Miss: node A is asked for " + SAMPLE + " products that nobody has read");
        List<String> loaded = readSample(a, "misses", SAMPLE * QUERIES_PER_PAGE);
        transcript.verify(
                loaded.stream().map(JSONObject::new).allMatch(Walk::isWhole),
                "each page has four SKUs, ten reviews and four products that are bought with it");

        transcript.step("Redis hit: node B is asked for the same products");
        transcript.verify(readSample(b, "redisHits", 0).equals(loaded), "the replies equal node A's");

        transcript.step("Local hit: node B is asked again");
        redis.resetCommandCounts();
        transcript.verify(readSample(b, "localHits", 0).equals(loaded), "the replies equal node A's");
        long commands = redis.commandCounts().values().stream()
                .mapToLong(Long::longValue)
                .sum();
        transcript.verify(commands < SAMPLE, "Redis commands, the nodes' periodic checks included: " + commands);

        unknownIds();
        stampede();
        long queries = database.queries();
        priceChange();
        metrics(database.queries() - queries);
    }

    private List<String> readSample(Node node, String outcome, int expectedQueries) {
        long queries = database.queries();
        long outcomes = node.statistic(PRODUCTS, outcome);
        List<Reply> replies =
                LongStream.rangeClosed(1, SAMPLE).mapToObj(node::product).toList();

        transcript.time("median in the server", median(replies, Reply::serverMillis));
        transcript.time("median over HTTP", median(replies, Reply::roundTripMillis));
        transcript.expect("database queries", expectedQueries, database.queries() - queries);
        transcript.expect(outcome + " on node " + node, SAMPLE, node.statistic(PRODUCTS, outcome) - outcomes);
        return replies.stream().map(Reply::body).toList();
    }

    private void unknownIds() {
        transcript.step("Unknown ids: both nodes are asked for " + SAMPLE + " products that don't exist");
        long queries = database.queries();
        long notFound = site.onBothNodes(node -> LongStream.rangeClosed(1, SAMPLE)
                .filter(i -> node.visit(ShopDatabase.PRODUCTS + i).status() == 404)
                .count());
        transcript.expect("replies with the status 404", 2 * SAMPLE, notFound);
        long passed = database.queries() - queries;
        transcript.verify(passed <= SAMPLE / 20, "database queries, for ids that passed the Bloom filter: " + passed);
    }

    private void stampede() throws InterruptedException, ExecutionException {
        transcript.step("Stampede: " + CALLERS + " callers, half on each node, ask for one cold list of best sellers");
        long queries = database.queries();
        CyclicBarrier start = new CyclicBarrier(CALLERS);
        List<Callable<Reply>> callers = new ArrayList<>();
        for (int i = 0; i < CALLERS; i++) {
            Node node = i % 2 == 0 ? a : b;
            callers.add(() -> {
                start.await();
                return node.bestSellers(STAMPEDE_CATEGORY);
            });
        }
        List<Reply> replies = new ArrayList<>();
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        try {
            for (Future<Reply> reply : threads.invokeAll(callers)) {
                replies.add(reply.get());
            }
        } finally {
            threads.shutdownNow();
        }

        long firstAnswer = replies.stream().mapToLong(Reply::received).min().orElseThrow();
        long waiting =
                replies.stream().filter(reply -> reply.sent() < firstAnswer).count();
        transcript.time(
                "slowest reply",
                replies.stream().mapToDouble(Reply::roundTripMillis).max().orElseThrow());
        transcript.note("callers waiting when the first reply came: " + waiting);
        transcript.expect("database queries", 1, database.queries() - queries);
        transcript.expect(
                "distinct replies",
                1,
                replies.stream().map(Reply::body).distinct().count());
        transcript.expect(
                "products in the list", 10, new JSONArray(replies.get(0).body()).length());
    }

    private void priceChange() throws InterruptedException {
        transcript.step("Price change: node A reprices product " + REPRICED_PRODUCT + " in a transaction");
        long localHits = site.onBothNodes(node -> node.statistic(OFFERS, "localHits"));
        BigDecimal oldPrice = a.product(REPRICED_PRODUCT).price();
        transcript.verify(
                shows(b, oldPrice) && site.onBothNodes(node -> node.statistic(OFFERS, "localHits")) == localHits + 2,
                "both nodes hold the old price, " + oldPrice + ", in Caffeine");

        BigDecimal newPrice = oldPrice.subtract(BigDecimal.valueOf(5));
        long changed = a.reprice(REPRICED_PRODUCT, newPrice).received();
        // B goes first: it is the one whose delay is of interest.
        boolean followed = Transcript.within(EVICTION_BOUND, () -> shows(b, newPrice));
        double delay = (System.nanoTime() - changed) / 1e6;
        transcript.verify(shows(a, newPrice), "node A shows " + newPrice + " on its next read");
        transcript.verify(followed, "node B shows " + newPrice);
        if (followed) {
            transcript.time("from A's reply to B's new price, with the reload and HTTP", delay);
        }

        // What is loaded within second-evict-delay of an eviction is dropped when that ends, and loaded once more.
        Thread.sleep(1000);
        boolean kept = shows(a, newPrice) && shows(b, newPrice);
        long queries = database.queries();
        transcript.verify(
                kept && shows(a, newPrice) && shows(b, newPrice) && database.queries() == queries,
                "a second later both nodes serve " + newPrice + " from the cache");
    }

    private void metrics(long reloads) {
        transcript.step("Metrics: /metrics on both nodes, summed, for the cache \"" + OFFERS + "\"");
        if (a.server().kind() == ServerKind.WILDFLY) {
            transcript.note("WildFly has no MicroProfile Metrics.");
            return;
        }
        long queries = WARM_UP + SAMPLE + reloads;
        expectMetric(queries, "the database", "tieredcache_loads_total");
        expectMetric(1, "the price change", "tieredcache_evictions_total", "cause=explicit");
        for (Map.Entry<String, String> outcome : List.of(
                Map.entry("local", "localHits"), Map.entry("redis", "redisHits"), Map.entry("miss", "misses"))) {
            expectStatistic(outcome.getValue(), "tieredcache_requests_total", "outcome=" + outcome.getKey());
        }
        expectStatistic("localEntries", "tieredcache_local_entries");
        expectStatistic("localBytes", "tieredcache_local_bytes");
    }

    private void expectStatistic(String component, String metric, String... labels) {
        expectMetric(site.onBothNodes(node -> node.statistic(OFFERS, component)), "the statistics", metric, labels);
    }

    private void expectMetric(long expected, String witness, String metric, String... labels) {
        List<String> all = new ArrayList<>(List.of(labels));
        all.add("cache=" + OFFERS);
        ToLongFunction<Node> sample = node -> node.metric(metric, all.toArray(String[]::new));
        // Counters trail by up to a second.
        boolean agrees = Transcript.within(METRICS_DELAY, () -> site.onBothNodes(sample) == expected);
        String name = String.join(" ", metric, String.join(" ", labels)).strip();
        transcript.verify(
                agrees && expected > 0, name + ": " + site.onBothNodes(sample) + "; by " + witness + ": " + expected);
    }

    private static boolean isWhole(JSONObject page) {
        return page.query("/offer/skus") instanceof JSONArray skus
                && skus.length() == 4
                && page.query("/product/boughtTogether") instanceof JSONArray links
                && links.length() == 4
                && page.query("/product/rating/reviews").equals(10);
    }

    private static boolean shows(Node node, BigDecimal price) {
        return node.product(REPRICED_PRODUCT).price().compareTo(price) == 0;
    }

    private static double median(List<Reply> replies, ToDoubleFunction<Reply> time) {
        return replies.stream().mapToDouble(time).sorted().toArray()[replies.size() / 2];
    }
}
