package io.tieredcache.demo;

import io.tieredcache.demo.site.Node;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Checks that the shop and the live page refuse what they should. The JVM must allow a {@code Host} header. */
final class BadRequests {
    private static final String FORM = "application/x-www-form-urlencoded";

    private final Transcript transcript;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    BadRequests(Transcript transcript) {
        this.transcript = transcript;
    }

    void run(Node node, URI page) throws IOException, InterruptedException {
        transcript.step("Bad requests, and their status");
        URI ttl = node.server().url("/shop/caches/products/options/ttl");
        expect("a negative price", 400, put(node.priceUrl(1), FORM, "price=-1"));
        expect("a price for no product", 404, put(node.priceUrl(0), FORM, "price=1"));
        expect("a ttl without a unit", 400, put(ttl, "text/plain", "5"));
        expect("an unknown cache", 404, HttpRequest.newBuilder(node.server().url("/shop/caches/nothing/hottest")));
        expect(
                "the caches under another site's name",
                403,
                HttpRequest.newBuilder(node.statisticsUrl()).header("Host", "shop.example"));
        expect(
                "the live page under another site's name",
                403,
                HttpRequest.newBuilder(page).header("Host", "shop.example"));
        expect("a button pressed by a mere link", 404, HttpRequest.newBuilder(page.resolve("/scenes/redis-outage")));
    }

    private static HttpRequest.Builder put(URI url, String type, String body) {
        return HttpRequest.newBuilder(url).header("Content-Type", type).PUT(HttpRequest.BodyPublishers.ofString(body));
    }

    private void expect(String what, int status, HttpRequest.Builder request) throws IOException, InterruptedException {
        transcript.expect(
                what,
                status,
                http.send(request.timeout(Duration.ofMinutes(1)).build(), HttpResponse.BodyHandlers.discarding())
                        .statusCode());
    }
}
