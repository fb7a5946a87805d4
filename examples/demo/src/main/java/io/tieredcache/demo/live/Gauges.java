package io.tieredcache.demo.live;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import io.tieredcache.demo.site.Tiers;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONObject;

/** Samples the nodes, the database and the visitors, and keeps the last minute. */
final class Gauges {
    private static final int SECONDS_KEPT = 60;
    private static final int HOTTEST = 7;

    private final Site site;
    private final Director director;
    private final Visitors visitors;
    private final Deque<JSONObject> history = new ArrayDeque<>();
    private Tiers lastTiers;
    private long lastQueries;
    private long lastAt = System.nanoTime();

    Gauges(Site site, Director director, Visitors visitors) {
        this.site = site;
        this.director = director;
        this.visitors = visitors;
        lastTiers = Tiers.of(site.nodes());
        lastQueries = site.database().queries();
    }

    /** Takes a sample, and returns all that the page shows. Its rates are per second. */
    JSONObject read() {
        Tiers tiers = Tiers.of(site.nodes());
        long queries = site.database().queries();
        double[] millis = visitors.takeMillis();
        long now = System.nanoTime();
        double seconds = (now - lastAt) / 1e9;
        Tiers answered = tiers.since(lastTiers);
        history.addLast(new JSONObject()
                .put("at", now / 1e9)
                .put("scene", director.scene().id())
                .put("requests", millis.length / seconds)
                .put("local", answered.local() / seconds)
                .put("redis", answered.redis() / seconds)
                .put("absent", answered.absent() / seconds)
                .put("database", answered.database() / seconds)
                .put("queries", (queries - lastQueries) / seconds)
                .put("p50", quantile(millis, 0.5))
                .put("p99", quantile(millis, 0.99)));
        history.removeIf(sample -> sample.getDouble("at") < now / 1e9 - SECONDS_KEPT);
        lastTiers = tiers;
        lastQueries = queries;
        lastAt = now;
        return new JSONObject()
                .put("setup", "Two " + site.a().server().kind() + " nodes, Redis and " + site.database())
                .put("seconds", SECONDS_KEPT)
                .put("history", history)
                .put("redisUp", site.redis().isRunning())
                .put("failures", visitors.failures())
                .put("hottest", hottest())
                .put(
                        "favourite",
                        site.nodes().stream()
                                .map(node -> new JSONObject(
                                        node.product(Director.FAVOURITE).body()))
                                .toList());
    }

    private List<Map<String, Object>> hottest() {
        Map<String, Long> hits = new HashMap<>();
        for (Node node : site.nodes()) {
            for (Object each : node.hottestKeys(Site.PRODUCTS)) {
                JSONObject key = (JSONObject) each;
                hits.merge(key.getString("key"), key.getLong("hits"), Long::sum);
            }
        }
        return hits.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(HOTTEST)
                .map(key -> Map.<String, Object>of("key", key.getKey(), "hits", key.getValue()))
                .toList();
    }

    private static double quantile(double[] sorted, double share) {
        return sorted.length == 0 ? 0 : sorted[(int) (sorted.length * share)];
    }
}
