package io.tieredcache.demo.monitoring;

import static java.util.stream.Collectors.joining;

import io.tieredcache.demo.Transcript;
import io.tieredcache.demo.site.EmbeddedDatabase;
import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.ShopDatabase;
import io.tieredcache.demo.site.Site;
import io.tieredcache.fixtures.Prometheus;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.json.JSONObject;

/** What {@code scripts/test monitoring} runs: it causes each alert's trouble, and then runs the dashboard's queries. */
public final class MonitoringCheck {
    private static final Path FILES = Path.of("examples/monitoring");
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Transcript transcript = new Transcript();
    private final Set<String> provoked = new TreeSet<>();
    private final Site site;
    private final Queries queries;
    private long lastProduct;

    private MonitoringCheck(Site site, Prometheus prometheus) {
        this.site = site;
        this.queries = new Queries(prometheus);
    }

    /** The fixtures stop their servers when this JVM exits. */
    public static void main(String[] arguments) {
        boolean passed = false;
        try {
            System.out.println("Starting the database, Redis, two nodes and Prometheus.");
            ServerSetup cramped = new ServerSetup()
                    .properties(Map.of(
                            "tieredcache.cache.offers.local-max-entries", "10",
                            "tieredcache.cache.best-sellers.max-value-size", "100B"));
            Site site = Site.start(ServerKind.LIBERTY, EmbeddedDatabase.start(), new ServerSetup(), cramped);
            passed = new MonitoringCheck(site, scrape(site)).run();
        } catch (IOException | SQLException | RuntimeException e) {
            System.getLogger("demo").log(System.Logger.Level.ERROR, "The check failed", e);
        }
        System.exit(passed ? 0 : 1);
    }

    private static Prometheus scrape(Site site) throws IOException {
        String targets = site.nodes().stream()
                .map(node -> '"' + node.metricsUrl().getAuthority() + '"')
                .collect(joining(", "));
        String configuration = Files.readString(FILES.resolve("prometheus.yml"))
                .replace("15s", "1s")
                .replaceFirst("targets: .*", "targets: [" + targets + "]");
        return Prometheus.start(
                Map.of("prometheus.yml", configuration, "alerts.yml", Files.readString(FILES.resolve("alerts.yml"))));
    }

    private boolean run() throws IOException {
        calm();
        trouble();
        transcript.step("Rules");
        for (JSONObject rule : queries.rules()) {
            String page = rule.getJSONObject("annotations").getString("manual").replaceFirst("#.*", "");
            transcript.verify(
                    provoked.contains(rule.getString("name"))
                            && rule.getString("health").equals("ok")
                            && Files.exists(Path.of(page)),
                    rule.getString("name") + " was provoked, ran without an error, and has its page " + page);
        }
        transcript.step("The dashboard's queries return numbers");
        Dashboard.queries(Files.readString(FILES.resolve("dashboard.json")))
                .forEach((name, query) -> transcript.verify(queries.series(query) > 0, name));
        System.out.println("\n" + transcript.verdict());
        return transcript.passed();
    }

    private void calm() {
        transcript.step("Ordinary traffic");
        site.nodes().forEach(Node::awaitFilter);
        transcript.verify(
                soon(() -> queries.series("tieredcache_redis_requests_total") == 2), "Prometheus scrapes both nodes");
        boolean busy = soon(() -> {
            site.nodes().forEach(node -> LongStream.range(0, 20).forEach(visit -> node.product(1)));
            return queries.series("rate(tieredcache_requests_total{outcome=\"local\"}[5m]) > 0.1") >= 2;
        });
        transcript.verify(busy, "it sees local hits");
        transcript.expect(
                "rules whose query returns something",
                0,
                queries.rules().stream()
                        .filter(rule -> queries.series(rule.getString("query")) > 0)
                        .count());
    }

    private void trouble() {
        transcript.step("Node B has too little room, and each product is asked for once");
        provoke(
                () -> {
                    site.b().bestSellers("SHOES");
                    LongStream.range(0, 50).forEach(visit -> site.b().product(coldProduct()));
                },
                "LowHitRate",
                "LocalTierTooSmall",
                "ResultsNotStored");

        transcript.step("Redis is flushed again and again");
        provoke(() -> site.redis().admin().flushAll(), "LocalTierDropped");

        transcript.step("Callers pass the load limits");
        Map<String, String> limits = Map.of("max-load-rate", "5", "max-queued-loads", "1");
        limits.forEach((option, value) -> site.a().set(Site.PRODUCTS, option, value));
        provoke(this::visitColdProductsAtOnce, "CallsRefused");
        limits.keySet().forEach(option -> site.a().reset(Site.PRODUCTS, option));

        transcript.step("A table is missing");
        site.database().execute("ALTER TABLE review RENAME TO missing");
        provoke(this::visitColdProductsAtOnce, "LoadsFailing");
        site.database().execute("ALTER TABLE missing RENAME TO review");

        transcript.step("Redis is killed after a preload; then a price changes and a cache is cleared");
        site.a().preload(Site.PRODUCTS);
        site.redis().kill();
        site.a().reprice(1, BigDecimal.TEN);
        site.a().clear(Site.PRODUCTS);
        provoke(this::visitColdProductsAtOnce, "RedisDown", "RedisErrors", "EvictionsQueued", "BloomFilterLost");
    }

    /** Repeats the trouble until the alerts are raised. Pending counts, since most fire only after minutes. */
    private void provoke(Runnable trouble, String... alerts) {
        List<String> names =
                List.of(alerts).stream().map(alert -> "TieredCache" + alert).toList();
        soon(() -> {
            trouble.run();
            return raised().containsAll(names);
        });
        Set<String> raised = raised();
        names.forEach(name -> transcript.verify(raised.contains(name), name + " is raised"));
        provoked.addAll(names);
    }

    /** Leaves out an alert whose summary Prometheus could not fill in. */
    private Set<String> raised() {
        return queries.rules().stream()
                .filter(rule -> Queries.objects(rule.getJSONArray("alerts"))
                        .anyMatch(alert -> !alert.getJSONObject("annotations")
                                .getString("summary")
                                .contains("<")))
                .map(rule -> rule.getString("name"))
                .collect(Collectors.toSet());
    }

    private void visitColdProductsAtOnce() {
        LongStream.generate(this::coldProduct)
                .limit(8)
                .mapToObj(id -> CompletableFuture.runAsync(() -> site.a().visit(id), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private long coldProduct() {
        return ++lastProduct % ShopDatabase.PRODUCTS + 1;
    }

    private static boolean soon(BooleanSupplier condition) {
        try {
            Awaitility.await().pollInSameThread().atMost(PATIENCE).until(condition::getAsBoolean);
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }
}
