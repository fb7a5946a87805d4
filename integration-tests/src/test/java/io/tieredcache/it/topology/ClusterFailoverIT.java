package io.tieredcache.it.topology;

import static io.tieredcache.fixtures.RedisCluster.slotOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three primaries with a replica each. */
class ClusterFailoverIT {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start(3, 1);

    @AutoClose
    private final Shop shop = Shop.on(CLUSTER);

    @BeforeEach
    void reviveTheKilled() {
        CLUSTER.nodes().stream().filter(node -> !node.isRunning()).forEach(CLUSTER::revive);
    }

    @Test
    void primariesAreHandedOverAndKilledUnderLoad() {
        Traffic.during(shop, traffic -> {
            RedisServer successor = CLUSTER.handOver(ownerOf(shop.controlKey("plain")));
            traffic.flow();
            CLUSTER.failOver(successor);
        });
    }

    @Test
    void aFailoverThatLosesDeletesAndAClearBringsNoValueBackThoughTheEvictorIsGone() {
        Shop.Node evictor = shop.start();
        RedisServer doomed = ownerOf(shop.controlKey("plain"));
        long evicted = firstId("dual", doomed::equals);
        long cleared = firstId("plain", owner -> !owner.equals(doomed));
        evictor.prices(evicted);
        evictor.price(cleared);
        Shop.Node bystander = shop.set("default.local-enabled", false).start();
        RedisServer replica = CLUSTER.replicasOf(doomed).get(0);
        replica.fallBehind(doomed);
        String generation = doomed.admin().hget(shop.controlKey("plain"), "generation");

        evictor.reprice(evicted, 20);
        shop.write(cleared, 20);
        evictor.caches().clear("plain");
        assertThat(evictor.total(CacheStatistics::queuedEvictions)).isZero();
        evictor.close();
        doomed.kill();
        CLUSTER.awaitSuccessor(List.of(replica));
        replica.catchUp();

        assertThat(replica.admin().exists(shop.entryKey("dual", evicted))).isTrue();
        assertThat(replica.admin().hget(shop.controlKey("plain"), "generation")).isEqualTo(generation);
        Shop.Node newcomer = shop.redis("uri", replica.uri()).start();
        for (Shop.Node node : List.of(bystander, newcomer)) {
            node.awaitSharingWith(newcomer);
            assertThat(node.prices(evicted)).containsOnly(20);
            assertThat(node.price(cleared)).isEqualTo(20);
        }
    }

    private long firstId(String cache, Predicate<RedisServer> owner) {
        return LongStream.range(0, 1_000)
                .filter(id -> owner.test(ownerOf(shop.entryKey(cache, id))))
                .findFirst()
                .orElseThrow();
    }

    private static RedisServer ownerOf(String key) {
        return CLUSTER.primaryOf(slotOf(key));
    }
}
