package io.tieredcache.it.topology;

import static io.tieredcache.fixtures.RedisCluster.slotOf;
import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tieredcache.CacheName;
import io.tieredcache.CacheTag;
import io.tieredcache.KeySource;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import io.tieredcache.it.support.Log;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Pipeline;

/** Runs everything under the rules that the manual gives, and finds each of them used. */
class AclIT {
    private static final Path MANUAL = Path.of("../docs/redis.md");

    @Test
    void theStandaloneRulesSufficeAndAllAreUsed() throws IOException {
        try (RedisServer redis = RedisServer.start();
                Shop shop = new Shop(redis.uri()).redis("database", 2)) {
            List<String> rules =
                    grant(List.of(redis), "Every server", "With a Bloom filter", "A database other than 0");

            runEverything(shop, () -> {});

            assertUsedAndNoneRefused(rules, List.of(redis));
        }
    }

    @Test
    void theClusterRulesSufficeAndAllAreUsed() throws IOException {
        try (RedisCluster cluster = RedisCluster.start(2, 1);
                Shop shop = Shop.on(cluster).redis("read-from", "replica")) {
            List<String> rules = grant(
                    cluster.nodes(), "Every server", "With a Bloom filter", "Cluster", "Cluster with replica reads");

            runEverything(shop, () -> {
                Shop.Node node = shop.start();
                int slot = slotOf(shop.entryKey("plain", 9));
                RedisServer target = cluster.primaryOf((slot + RedisCluster.SLOTS / 2) % RedisCluster.SLOTS);
                cluster.moveSlot(slot, target, () -> node.reprice(9, 20));
                node.awaitReplay();
            });

            assertUsedAndNoneRefused(rules, cluster.nodes());
        }
    }

    @Test
    void theSentinelRulesSuffice() throws IOException {
        try (RedisSentinels group = RedisSentinels.start(1);
                Shop shop = Shop.on(group)
                        .redis("read-from", "replica")
                        .redis("sentinel.username", "shop")
                        .redis("sentinel.password", "secret")) {
            List<RedisServer> servers =
                    List.of(group.primary(), group.replicas().get(0));
            List<String> rules = grant(servers, "Every server", "With a Bloom filter");
            grant(group.sentinels(), "Sentinels", "Sentinels with replica reads");

            runEverything(shop, () -> {});

            assertUsedAndNoneRefused(rules, servers);
            assertThat(group.sentinels())
                    .allSatisfy(
                            sentinel -> assertThat(sentinel.admin().aclLog()).isEmpty());
        }
    }

    @Test
    void clearingAHundredThousandEntriesTakesAFewCommands() throws IOException {
        try (RedisServer redis = RedisServer.start();
                Shop shop = loggedIn(new Shop(redis.uri())).set("default.local-enabled", false)) {
            grant(List.of(redis), "Every server");
            Shop.Node node = shop.start();
            node.price(0);
            node.hotPrice(0);
            try (Pipeline copies = redis.admin().pipelined()) {
                LongStream.range(1, 100_000)
                        .forEach(id -> copies.copy(shop.entryKey("plain", 0), shop.entryKey("plain", id), false));
            }
            shop.write(0, 20);
            shop.write(99_999, 20);
            assertThat(List.of(node.price(0), node.price(99_999))).containsOnly(FIRST_PRICE);
            redis.resetCommandCounts();

            node.caches().clear("plain");

            // Those inside scripts count too, as do the polls and pings that go on meanwhile.
            assertThat(redis.commandCounts().values().stream()
                            .mapToLong(count -> count)
                            .sum())
                    .isLessThan(60);
            assertThat(List.of(node.price(0), node.price(99_999))).containsOnly(20);
            assertThat(node.hotPrice(0)).as("another cache").isEqualTo(FIRST_PRICE);
            assertThat(redis.admin().aclLog()).isEmpty();
        }
    }

    @Test
    void aUserWithoutChannelsIsWarnedAndStillEvictsEverywhere() throws IOException {
        try (RedisServer redis = RedisServer.start();
                Log log = Log.capture();
                Shop shop = loggedIn(new Shop(redis.uri()))) {
            grant(List.of(redis), "Every server");
            redis.admin().aclSetUser("shop", "resetchannels");
            Shop.Node a = shop.start();
            Shop.Node b = shop.start();
            b.prices(1);

            a.reprice(1, 20);

            b.awaitPrices(1, 20);
            assertThat(log.warnings()).hasSize(2).allMatch(line -> line.contains("NOPERM") && line.contains("channel"));
        }
    }

    private static void runEverything(Shop shop, Runnable more) {
        try (Log log = Log.capture();
                shop) {
            loggedIn(shop)
                    .with(Sale.class, SaleKeys.class)
                    .set("default.lock-timeout", "200ms")
                    .set("cache.dual.consistency", "version");
            Shop.Node a = shop.start();
            Shop.Node b = shop.start();
            a.awaitSharingWith(b);
            b.prices(1);
            a.reprice(1, 20);
            b.awaitPrices(1, 20);
            a.put(1, 30);
            b.awaitPrices(1, 30);
            shop.write(1, 40);
            a.clear();
            b.awaitPrices(1, 40);

            TieredCache<Long, Integer> slow = a.caches().cache("slow", Long.class, Integer.class);
            assertThatIllegalStateException()
                    .isThrownBy(() -> slow.get(1L, id -> {
                        // Long enough for the lease to be renewed.
                        LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
                        throw new IllegalStateException();
                    }));
            eventually().until(() -> b.caches().statistics("sale").filterBytes() > 0);
            a.bean(Sale.class).prices(List.of(1L, 2L));
            b.bean(Sale.class).prices(List.of(1L, 2L));
            a.caches().evict("sale", 3L);
            a.caches().evictTag("sale");
            a.caches().set("sale", "ttl", "1m");
            more.run();
            assertThat(log.warnings()).isEmpty();
        }
    }

    @ApplicationScoped
    static class Sale {
        @TieredBatch(name = "sale")
        @TieredCached(bloomExpectedKeys = "100", warmUpKeys = "10")
        @CacheTag(name = "sale")
        public Map<Long, Integer> prices(List<Long> ids) {
            return ids.stream().collect(Collectors.toMap(id -> id, id -> FIRST_PRICE));
        }
    }

    @ApplicationScoped
    @CacheName("sale")
    static class SaleKeys implements KeySource<Long> {
        @Override
        public void forEachKey(Consumer<? super Long> sink) {
            List.of(1L, 2L).forEach(sink);
        }
    }

    private static Shop loggedIn(Shop shop) {
        return shop.named("shop").redis("username", "shop").redis("password", "secret");
    }

    /** Creates the user from these rows of the manual's table. */
    private static List<String> grant(List<RedisServer> servers, String... rows) throws IOException {
        List<String> manual = Files.readAllLines(MANUAL);
        List<String> rules = new ArrayList<>(List.of("reset", "on", ">secret"));
        for (String row : rows) {
            String line = manual.stream()
                    .filter(text -> text.startsWith("| " + row + " | `"))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(MANUAL + " has no rules for: " + row));
            rules.addAll(List.of(line.split("`", -1)[1].replace("\\|", "|").split(" ")));
        }
        assertThat(rules).doesNotContain("+keys", "+scan").noneMatch(rule -> rule.startsWith("+@"));
        servers.forEach(server -> server.admin().aclSetUser("shop", rules.toArray(String[]::new)));
        return rules;
    }

    private static void assertUsedAndNoneRefused(List<String> rules, List<RedisServer> servers) {
        Set<String> used = new HashSet<>(Set.of("info"));
        for (RedisServer server : servers) {
            assertThat(server.admin().aclLog()).isEmpty();
            used.addAll(server.commandCounts().keySet());
        }
        assertThat(used)
                .containsAll(rules.stream()
                        .filter(rule -> rule.startsWith("+"))
                        .map(rule -> rule.substring(1))
                        .toList());
    }
}
