package io.tieredcache.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheStatistics;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.fixtures.RedisServer;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** An application whose nodes share a table of prices, and cache each price under a plain, a hot and a dual key. */
public final class Shop implements AutoCloseable {
    public static final int FIRST_PRICE = 10;
    public static final List<String> CACHES = List.of("plain", "hot", "dual");

    private final CdiNode.Builder builder;
    private final Map<Long, Integer> table = new ConcurrentHashMap<>();
    private final AtomicInteger loads = new AtomicInteger();
    private final List<Node> nodes = new ArrayList<>();
    private String namespace = "shop-" + UUID.randomUUID();

    /** Takes further beans for its nodes. */
    public Shop with(Class<?>... beans) {
        builder.weld(weld -> weld.addBeanClasses(beans));
        return this;
    }

    public Shop(String uri) {
        // Nothing expires during a test, so only an eviction or a drop can bring a new price.
        builder = CdiNode.with(Prices.class)
                .redis(uri, namespace)
                .set("tieredcache.default.ttl", "30m")
                .set("tieredcache.default.local-ttl", "30m")
                .set("tieredcache.default.warm-up-keys", "0")
                .set("tieredcache.default.second-evict-delay", "0");
    }

    public static Shop on(RedisCluster cluster) {
        return new Shop(cluster.nodes().get(0).uri()).redis("mode", "cluster");
    }

    public static Shop on(RedisSentinels group) {
        return new Shop(uriOf(group.sentinels().stream().map(RedisServer::uri)))
                .redis("mode", "sentinel")
                .redis("sentinel.primary", RedisSentinels.PRIMARY_NAME);
    }

    public static String uriOf(Stream<String> servers) {
        return servers.collect(Collectors.joining(","));
    }

    /** Counts the server's commands that read entries, since its counts were reset. */
    public static long readsOn(RedisServer server) {
        Map<String, Long> counts = server.commandCounts();
        return counts.getOrDefault("get", 0L) + counts.getOrDefault("mget", 0L);
    }

    /** Waits long enough for a busy machine. */
    public static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(20));
    }

    /** Sets an option under {@code tieredcache.} for the nodes that start from now on. */
    public Shop set(String option, Object value) {
        builder.set("tieredcache." + option, value);
        return this;
    }

    public Shop named(String name) {
        namespace = name;
        return set("namespace", name);
    }

    public Shop redis(String option, Object value) {
        return set("redis." + option, value);
    }

    public Node start() {
        Node node = new Node(builder.start());
        nodes.add(node);
        return node;
    }

    /** Changes the table behind the caches' back. */
    public void write(long id, int price) {
        table.put(id, price);
    }

    public int row(long id) {
        return table.getOrDefault(id, FIRST_PRICE);
    }

    public int load(long id) {
        loads.incrementAndGet();
        return row(id);
    }

    public int loads() {
        return loads.get();
    }

    public String entryKey(String cache, long id) {
        return namespace + ":{" + cache + ":" + id + "}";
    }

    public String controlKey(String cache) {
        return namespace + ":{" + cache + "}:control";
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
    }

    /** One running copy of the shop. */
    public final class Node implements AutoCloseable {
        private static final AtomicLong UNUSED_IDS = new AtomicLong(1_000_000);

        private final CdiNode container;
        private final Prices prices;
        private final TieredCaches caches;

        private Node(CdiNode container) {
            this.container = container;
            prices = container.bean(Prices.class);
            caches = container.bean(TieredCaches.class);
            prices.belongTo(Shop.this);
        }

        public int price(long id) {
            return prices.plain(id);
        }

        public int hotPrice(long id) {
            return prices.hot(id);
        }

        /** Reads through all three caches. */
        public List<Integer> prices(long id) {
            return List.of(prices.plain(id), prices.hot(id), prices.dual(id));
        }

        /** Writes, and evicts from all three caches. */
        public void reprice(long id, int price) {
            prices.reprice(id, price);
        }

        /** Writes through the plain cache, and evicts from the others. */
        public void put(long id, int price) {
            prices.put(id, price);
        }

        public void clear() {
            CACHES.forEach(caches::clear);
        }

        public <T> T bean(Class<T> type) {
            return container.bean(type);
        }

        public TieredCaches caches() {
            return caches;
        }

        /** Adds a figure up over the three caches. */
        public long total(ToLongFunction<CacheStatistics> figure) {
            return CACHES.stream().map(caches::statistics).mapToLong(figure).sum();
        }

        public void awaitPrices(long id, int price) {
            eventually().untilAsserted(() -> assertThat(prices(id)).containsOnly(price));
        }

        public void awaitReplay() {
            eventually().until(() -> total(CacheStatistics::queuedEvictions), queued -> queued == 0);
        }

        /** Returns once what this node loads reaches that server. */
        public void awaitStoringIn(RedisServer server) {
            eventually().ignoreException(JedisConnectionException.class).until(() -> {
                long id = UNUSED_IDS.incrementAndGet();
                prices(id);
                return CACHES.stream().allMatch(cache -> server.admin().exists(entryKey(cache, id)));
            });
        }

        /** Returns once the other node finds in Redis what this one loads. */
        public void awaitSharingWith(Node other) {
            eventually().until(() -> {
                long id = UNUSED_IDS.incrementAndGet();
                prices(id);
                int before = loads();
                other.prices(id);
                return loads() == before;
            });
        }

        @Override
        public void close() {
            container.close();
        }
    }

    @ApplicationScoped
    public static class Prices {
        private volatile Shop shop;

        public void belongTo(Shop owner) {
            shop = owner;
        }

        @TieredCached(name = "plain")
        public int plain(long id) {
            return shop.load(id);
        }

        @TieredCached(name = "hot")
        @HotKey(shards = 16)
        public int hot(long id) {
            return shop.load(id);
        }

        @TieredCached(name = "dual")
        @DualKey
        public int dual(long id) {
            return shop.load(id);
        }

        @TieredEvict(name = "plain")
        @TieredEvict(name = "hot")
        @TieredEvict(name = "dual")
        public void reprice(@CacheKey long id, int price) {
            shop.write(id, price);
        }

        @TieredPut(name = "plain")
        @TieredEvict(name = "hot")
        @TieredEvict(name = "dual")
        public int put(@CacheKey long id, int price) {
            shop.write(id, price);
            return price;
        }
    }
}
