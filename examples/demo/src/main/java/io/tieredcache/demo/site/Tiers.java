package io.tieredcache.demo.site;

import java.util.List;
import org.json.JSONObject;

/**
 * What has answered the reads of the two caches behind a product page.
 *
 * @param absent the Bloom filter or a cached null
 */
public record Tiers(long local, long redis, long absent, long database) {

    /** Counts since the nodes started. */
    public static Tiers of(List<Node> nodes) {
        List<JSONObject> caches = nodes.stream()
                .map(Node::statistics)
                .flatMap(all -> Site.PAGE_CACHES.stream().map(all::getJSONObject))
                .toList();
        return new Tiers(
                sum(caches, "localHits"),
                sum(caches, "redisHits"),
                sum(caches, "filtered") + sum(caches, "nullHits"),
                sum(caches, "misses"));
    }

    public Tiers since(Tiers earlier) {
        return new Tiers(
                local - earlier.local, redis - earlier.redis, absent - earlier.absent, database - earlier.database);
    }

    public long reads() {
        return local + redis + absent + database;
    }

    private static long sum(List<JSONObject> caches, String component) {
        return caches.stream().mapToLong(cache -> cache.getLong(component)).sum();
    }
}
