package io.tieredcache.it.support;

import static org.awaitility.Awaitility.await;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** One Redis, one set of rows, and the nodes that share them. */
public final class Site implements AutoCloseable {
    /** Loads are counted right after evictions, and a busy machine must not look like an outage. */
    public static final Map<String, String> SETTINGS = Map.of(
            "tieredcache.namespace", "shop",
            "tieredcache.redis.timeout", "20s",
            "tieredcache.default.local-ttl", "5m",
            "tieredcache.default.second-evict-delay", "0");

    public final RedisServer redis = RedisServer.start();
    public final Rows rows = new Rows();
    private final List<CdiNode> nodes = new ArrayList<>();

    /** Waits for less than {@code local-ttl}, so that expiry can't stand in for an eviction. */
    public static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(20))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2));
    }

    public static CacheStatistics statistics(CdiNode node, String cache) {
        return node.bean(TieredCaches.class).statistics(cache);
    }

    public CdiNode.Builder node(Class<?>... beans) {
        CdiNode.Builder node =
                CdiNode.with(beans).set("tieredcache.redis.uri", redis.uri()).weld(rows::addTo);
        SETTINGS.forEach(node::set);
        return node;
    }

    /** Starts a node that stops with the site. */
    public CdiNode start(CdiNode.Builder builder) {
        CdiNode node = builder.start();
        nodes.add(node);
        return node;
    }

    public CdiNode start(Class<?>... beans) {
        return start(node(beans));
    }

    public static String entry(String cache, String key) {
        return "shop:{" + cache + ":" + key + "}";
    }

    /** Returns the entry, backup and shards that Redis has for a key. */
    public List<String> copies(String cache, String key) {
        return redis.admin().keys("shop:*" + cache + ":" + key + "*").stream()
                .filter(name -> name.matches(".*(}|_backup|#\\d+)"))
                .toList();
    }

    /** Returns what is left of a Redis key's life; it is negative if the key is missing or never expires. */
    public Duration life(String name) {
        return Duration.ofMillis(redis.admin().pttl(name));
    }

    @Override
    public void close() {
        try (redis) {
            nodes.forEach(CdiNode::close);
        }
    }
}
