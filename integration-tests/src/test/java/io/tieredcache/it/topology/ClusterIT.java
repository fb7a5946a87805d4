package io.tieredcache.it.topology;

import static io.tieredcache.fixtures.RedisCluster.slotOf;
import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static io.tieredcache.it.faults.Shop.readsOn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import io.tieredcache.it.support.Callers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three healthy primaries, and slots that move. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start(3, 0, "--cluster-node-timeout", "15000");

    @AutoClose
    private final Shop shop = Shop.on(CLUSTER);

    @Test
    @Order(1) // while the primaries are three, with equal ranges
    void aHotKeysReadsSpreadWithinATenthOfEven() {
        int reads = 6_000;
        Shop.Node node = shop.set("default.local-enabled", false).start();
        IntStream.range(0, 300).forEach(i -> node.hotPrice(1));
        CLUSTER.nodes().forEach(RedisServer::resetCommandCounts);

        IntStream.range(0, reads).forEach(i -> node.hotPrice(1));

        assertThat(CLUSTER.primaries())
                .hasSize(3)
                .allSatisfy(primary -> assertThat(readsOn(primary)).isCloseTo(reads / 3, withPercentage(10)));
        assertThat(shop.loads()).isOne();
    }

    @Test
    void aThousandEvictionsASecondDropNoLocalTier() {
        List<Shop.Node> nodes = List.of(shop.start(), shop.start(), shop.start());
        nodes.forEach(node -> node.prices(0));
        nodes.forEach(node -> node.price(1));
        long start = System.nanoTime();

        Callers.start(10, caller -> {
                    for (long i = caller; i < 3_000; i += 10) {
                        LockSupport.parkNanos(start + i * 1_000_000 - System.nanoTime());
                        nodes.get(caller % 3).caches().evict("plain", 2 + i);
                    }
                    return caller;
                })
                .results();
        nodes.get(0).reprice(1, 20);

        nodes.forEach(node -> node.awaitPrices(1, 20));
        // A gap would show after one poll and its grace.
        eventually()
                .during(Duration.ofMillis(1_700))
                .until(() -> nodes.stream().allMatch(node -> node.total(CacheStatistics::localDrops) == 0));
    }

    @Test
    void aHungPrimaryFailsNoCallAndGetsItsEvictionsLater() {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        b.prices(1);
        RedisServer owner = CLUSTER.primaryOf(slotOf(shop.entryKey("plain", 1)));

        owner.pause();
        try {
            a.reprice(1, 20);
            assertThat(a.prices(1)).containsOnly(20);
            assertThat(a.total(CacheStatistics::queuedEvictions)).isPositive();
            LongStream.range(2, 50).forEach(id -> assertThat(b.prices(id)).containsOnly(FIRST_PRICE));
        } finally {
            owner.resume();
        }

        a.awaitReplay();
        b.awaitPrices(1, 20);
        a.awaitSharingWith(b);
    }

    @Test
    void nodesThatAnnounceNoAddressAreReachedOnTheSeedsHost() {
        announce("unknown-endpoint");
        try {
            shop.start().awaitSharingWith(shop.start());
        } finally {
            announce("ip");
        }
    }

    @Test
    void aPrimaryIsAddedAndSlotsMoveUnderLoad() {
        Traffic.during(shop, traffic -> {
            RedisServer added = CLUSTER.addPrimary();
            for (String key : List.of(
                    shop.entryKey("plain", 0),
                    shop.entryKey("hot", 1),
                    shop.entryKey("dual", 2),
                    shop.controlKey("hot"))) {
                CLUSTER.moveSlot(slotOf(key), added, traffic::flow, traffic::flow);
            }
            eventually().until(() -> added.admin().exists(shop.entryKey("plain", 0)));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEvictionReachesOtherNodesWhileItsSlotIsHeldHalfWay(boolean keysHaveMoved) {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        b.prices(1);
        int slot = slotOf(shop.entryKey("dual", 1));
        RedisServer owner = CLUSTER.primaryOf(slot);
        RedisServer target = CLUSTER.primaries().stream()
                .filter(primary -> !primary.equals(owner))
                .findFirst()
                .orElseThrow();
        Runnable evict = () -> {
            a.reprice(1, 20);
            assertThat(a.prices(1)).containsOnly(20);
            b.awaitPrices(1, 20);
        };

        CLUSTER.moveSlot(slot, target, keysHaveMoved ? () -> {} : evict, keysHaveMoved ? evict : () -> {});

        a.awaitReplay();
        assertThat(shop.start().prices(1)).containsOnly(20);
    }

    private static void announce(String endpointType) {
        CLUSTER.nodes().forEach(node -> node.admin().configSet("cluster-preferred-endpoint-type", endpointType));
    }
}
