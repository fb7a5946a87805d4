package io.tieredcache.it.topology;

import static io.tieredcache.it.faults.Shop.eventually;
import static io.tieredcache.it.faults.Shop.readsOn;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@code read-from=replica}, with Caffeine off so that every read shows where it went. */
abstract class ReplicaReads {
    private final Shop shop;
    private final RedisServer primary;
    private final RedisServer replica;

    ReplicaReads(Shop shop, RedisServer primary, RedisServer replica) {
        // So long a bound that it is never what keeps a read off the replica.
        this.shop = shop.redis("read-from", "replica")
                .redis("max-replica-lag", "5m")
                .set("default.local-enabled", false);
        this.primary = primary;
        this.replica = replica;
    }

    @AfterEach
    void restore() {
        shop.close();
        primary.admin().aclSetUser("default", "+@all");
        replica.catchUp();
    }

    @Test
    void hitsComeFromTheReplicaButAnEvictedValueNeverDoes() {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        for (Shop.Node node : List.of(a, b)) {
            IntStream.range(0, 50).forEach(i -> node.prices(1));
            awaitReplicaHits(node, 2);
        }
        replica.fallBehind(primary);

        a.reprice(1, 20);

        b.awaitPrices(1, 20);
        for (int i = 0; i < 50; i++) {
            assertThat(a.prices(1)).containsOnly(20);
            assertThat(b.price(1)).isEqualTo(20);
        }
        awaitReplicaHits(a, 2);
        assertThat(shop.start().prices(1)).as("on a new node").containsOnly(20);

        replica.catchUp();
        awaitReplicaHits(a, 1);
        assertThat(a.prices(1)).containsOnly(20);
    }

    @Test
    void aReplicaBeyondTheBoundIsNotReadAtAll() {
        // Without broadcasts, only the bound protects the reader.
        shop.redis("max-replica-lag", "1s").set("default.consistency", "ttl");
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        awaitReplicaHits(b, 1);
        replica.fallBehind(primary);

        a.reprice(1, 20);

        letASecondPass();
        replica.resetCommandCounts();
        assertThat(b.prices(1)).containsOnly(20);
        assertThat(readsOn(replica)).isZero();
    }

    @Test
    void aReplayedEvictionIsNotUndoneByAReplicaThatLacksIt() {
        Shop.Node node = shop.start();
        node.price(1);
        primary.admin().aclSetUser("default", "-del");
        shop.write(1, 20);
        node.caches().evict("plain", 1L);
        assertThat(node.total(CacheStatistics::queuedEvictions)).isOne();
        // The replica is then known to have all that was written up to the failed eviction.
        letASecondPass();
        replica.fallBehind(primary);

        primary.admin().aclSetUser("default", "+@all");
        node.awaitReplay();

        assertThat(node.price(1)).isEqualTo(20);
    }

    @Test
    void aCacheOpenedAfterAnEvictionDoesNotReadTheEvictedValue() {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        TieredCache<Long, Integer> onA = a.caches().cache("late", Long.class, Integer.class);
        onA.get(1L, shop::load);
        awaitReplicaHits(b, 2);
        replica.fallBehind(primary);
        shop.write(1, 20);
        onA.evict(1L);
        // Broadcasts arrive in order.
        a.reprice(2, 20);
        b.awaitPrices(2, 20);

        assertThat(b.caches().cache("late", Long.class, Integer.class).get(1L, shop::load))
                .isEqualTo(20);
    }

    private static void letASecondPass() {
        eventually().pollDelay(Duration.ofSeconds(1)).until(() -> true);
    }

    private void awaitReplicaHits(Shop.Node node, long id) {
        eventually().until(() -> {
            replica.resetCommandCounts();
            primary.resetCommandCounts();
            node.price(id);
            return readsOn(replica) == 1 && readsOn(primary) == 0;
        });
    }
}
