package io.tieredcache.demo.site;

import io.tieredcache.fixtures.ApplicationServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import org.awaitility.Awaitility;
import org.json.JSONArray;
import org.json.JSONObject;

/** One node of the shop, as its clients see it. */
public final class Node {
    private final String name;
    private final ApplicationServer server;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** A response, with the {@link System#nanoTime()} of both its ends and the server's own timing. */
    public record Reply(int status, String body, long sent, long received, double serverMillis) {
        public double roundTripMillis() {
            return (received - sent) / 1e6;
        }

        public BigDecimal price() {
            return new JSONObject(body).getJSONObject("offer").getBigDecimal("price");
        }
    }

    Node(String name, ApplicationServer server) {
        this.name = name;
        this.server = server;
    }

    public ApplicationServer server() {
        return server;
    }

    public URI productUrl(long id) {
        return server.url("/shop/products/" + id);
    }

    public URI priceUrl(long id) {
        return server.url("/shop/products/" + id + "/price");
    }

    public URI bestSellersUrl(String category) {
        return server.url("/shop/best-sellers/" + category);
    }

    public URI statisticsUrl() {
        return server.url("/shop/caches");
    }

    public URI metricsUrl() {
        return server.url("/metrics?scope=application");
    }

    public Reply product(long id) {
        return get(productUrl(id));
    }

    /** Asks for a product's page, and returns the reply whatever its status. */
    public Reply visit(long id) {
        return exchange(HttpRequest.newBuilder(productUrl(id)));
    }

    public Reply bestSellers(String category) {
        return get(bestSellersUrl(category));
    }

    public Reply reprice(long id, BigDecimal price) {
        return send(HttpRequest.newBuilder(priceUrl(id))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .PUT(HttpRequest.BodyPublishers.ofString("price=" + price.toPlainString())));
    }

    /** Returns each cache's {@code CacheStatistics}. */
    public JSONObject statistics() {
        return new JSONObject(get(statisticsUrl()).body());
    }

    /** Returns one component of the cache's {@code CacheStatistics}. */
    public long statistic(String cache, String component) {
        return statistics().getJSONObject(cache).getLong(component);
    }

    public JSONArray hottestKeys(String cache) {
        return new JSONArray(get(cacheUrl(cache, "hottest")).body());
    }

    public void preload(String cache) {
        send(HttpRequest.newBuilder(cacheUrl(cache, "entries")).PUT(HttpRequest.BodyPublishers.noBody()));
    }

    public void clear(String cache) {
        send(HttpRequest.newBuilder(cacheUrl(cache, "entries")).DELETE());
    }

    public void set(String cache, String option, String value) {
        send(HttpRequest.newBuilder(cacheUrl(cache, "options/" + option))
                .header("Content-Type", "text/plain")
                .PUT(HttpRequest.BodyPublishers.ofString(value)));
    }

    public void reset(String cache, String option) {
        send(HttpRequest.newBuilder(cacheUrl(cache, "options/" + option)).DELETE());
    }

    /** Waits until this node trusts a Bloom filter of the products. */
    public void awaitFilter() {
        Awaitility.await("the Bloom filter of node " + name)
                .pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> statistic(Site.PRODUCTS, "filterBytes") > 0);
    }

    /** Sums the samples in {@code /metrics} with this name and these labels, each given as {@code name=value}. */
    public long metric(String metric, String... labels) {
        return get(metricsUrl())
                .body()
                .lines()
                .filter(line -> line.startsWith(metric + "{"))
                .filter(line ->
                        Arrays.stream(labels).allMatch(label -> line.contains(label.replace("=", "=\"") + "\"")))
                .mapToLong(line -> Math.round(Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1))))
                .sum();
    }

    @Override
    public String toString() {
        return name;
    }

    private URI cacheUrl(String cache, String path) {
        return server.url("/shop/caches/" + cache + "/" + path);
    }

    private Reply get(URI url) {
        return send(HttpRequest.newBuilder(url));
    }

    private Reply send(HttpRequest.Builder request) {
        Reply reply = exchange(request);
        if (reply.status() / 100 != 2) {
            throw new IllegalStateException(request.build() + " gave " + reply.status() + ": " + reply.body());
        }
        return reply;
    }

    private Reply exchange(HttpRequest.Builder builder) {
        HttpRequest request = builder.timeout(Duration.ofMinutes(3)).build();
        try {
            long sent = System.nanoTime();
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            long received = System.nanoTime();
            double serverMillis = response.headers()
                    .firstValue("Server-Timing")
                    .map(timing -> Double.valueOf(timing.substring(timing.indexOf('=') + 1)))
                    .orElse(Double.NaN);
            return new Reply(response.statusCode(), response.body(), sent, received, serverMillis);
        } catch (IOException e) {
            throw new UncheckedIOException(request + " failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(request + " was interrupted", e);
        }
    }
}
