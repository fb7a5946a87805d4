package io.tieredcache.demo.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.fixtures.Prometheus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.json.JSONArray;
import org.json.JSONObject;

/** Asks Prometheus's HTTP API. */
final class Queries {
    private final Prometheus prometheus;
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    Queries(Prometheus prometheus) {
        this.prometheus = prometheus;
    }

    /** Counts the series that have a number now; 0 / 0 has none. */
    long series(String query) {
        return objects(get("query?query=" + URLEncoder.encode(query, UTF_8)).getJSONArray("result"))
                .filter(series -> !series.getJSONArray("value").getString(1).equals("NaN"))
                .count();
    }

    List<JSONObject> rules() {
        return objects(get("rules").getJSONArray("groups"))
                .flatMap(group -> objects(group.getJSONArray("rules")))
                .toList();
    }

    static Stream<JSONObject> objects(JSONArray array) {
        return IntStream.range(0, array.length()).mapToObj(array::getJSONObject);
    }

    private JSONObject get(String path) {
        HttpRequest request = HttpRequest.newBuilder(prometheus.url("/api/v1/" + path))
                .timeout(Duration.ofMinutes(1))
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IllegalStateException(request + " gave " + response.body());
            }
            return new JSONObject(response.body()).getJSONObject("data");
        } catch (IOException e) {
            throw new UncheckedIOException(request + " failed", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(request + " was interrupted", e);
        }
    }
}
