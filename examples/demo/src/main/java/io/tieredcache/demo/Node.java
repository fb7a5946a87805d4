package io.tieredcache.demo;

import io.tieredcache.fixtures.LibertyServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import org.json.JSONObject;

/** One node of the shop, as its clients see it. */
final class Node {
    private final String name;
    private final LibertyServer server;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** A successful response, with the {@link System#nanoTime()} of both its ends and the server's own timing. */
    record Reply(String body, long sent, long received, double serverMillis) {
        double roundTripMillis() {
            return (received - sent) / 1e6;
        }

        BigDecimal price() {
            return new JSONObject(body).getBigDecimal("price");
        }
    }

    Node(String name, LibertyServer server) {
        this.name = name;
        this.server = server;
    }

    LibertyServer server() {
        return server;
    }

    URI productUrl(long id) {
        return server.url("/shop/products/" + id);
    }

    URI priceUrl(long id) {
        return server.url("/shop/products/" + id + "/price");
    }

    URI bestSellersUrl(String category) {
        return server.url("/shop/best-sellers/" + category);
    }

    URI statisticsUrl() {
        return server.url("/shop/statistics");
    }

    URI metricsUrl() {
        return server.url("/metrics?scope=application");
    }

    Reply product(long id) {
        return get(productUrl(id));
    }

    Reply bestSellers(String category) {
        return get(bestSellersUrl(category));
    }

    Reply reprice(long id, BigDecimal price) {
        return send(HttpRequest.newBuilder(priceUrl(id))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .PUT(HttpRequest.BodyPublishers.ofString("price=" + price.toPlainString())));
    }

    /** Returns one component of the cache's {@code CacheStatistics}. */
    long statistic(String cache, String component) {
        return new JSONObject(get(statisticsUrl()).body()).getJSONObject(cache).getLong(component);
    }

    /** Sums the samples in {@code /metrics} with this name and these labels, each given as {@code name=value}. */
    long metric(String metric, String... labels) {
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

    private Reply get(URI url) {
        return send(HttpRequest.newBuilder(url));
    }

    private Reply send(HttpRequest.Builder builder) {
        HttpRequest request = builder.timeout(Duration.ofMinutes(1)).build();
        try {
            long sent = System.nanoTime();
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            long received = System.nanoTime();
            if (response.statusCode() / 100 != 2) {
                throw new IllegalStateException(request + " gave " + response.statusCode() + ": " + response.body());
            }
            double serverMillis = response.headers()
                    .firstValue("Server-Timing")
                    .map(timing -> Double.valueOf(timing.substring(timing.indexOf('=') + 1)))
                    .orElse(Double.NaN);
            return new Reply(response.body(), sent, received, serverMillis);
        } catch (IOException e) {
            throw new UncheckedIOException(request + " failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(request + " was interrupted", e);
        }
    }
}
