package io.tieredcache.it.topology;

import static io.tieredcache.fixtures.RedisCluster.slotOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.TieredCache;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import java.time.Duration;
import java.util.stream.LongStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The primary with a cache's control record hangs while another still answers, so a clear may have gone unnoticed. */
class UnpolledRecordIT {
    private static final Duration LOCAL_TTL = Duration.ofMinutes(1);
    private static final Duration HANG = Duration.ofMillis(500);

    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start(2, 0);

    @ParameterizedTest
    @ValueSource(strings = {"broadcast", "ttl"})
    void localTtlCountsFromTheLastPoll(String consistency) {
        CLUSTER.nodes().forEach(node -> node.admin().configSet("cluster-node-timeout", "60000"));
        try (Shop shop = Shop.on(CLUSTER)
                .redis("timeout", "30s")
                .set("default.local-ttl", LOCAL_TTL)
                .set("default.consistency", consistency)) {
            RedisServer keeper = CLUSTER.primaryOf(slotOf(shop.controlKey("rates")));
            long[] ids = LongStream.range(0, 100)
                    .filter(id -> !keeper.equals(CLUSTER.primaryOf(slotOf(shop.entryKey("rates", id)))))
                    .toArray();
            ratesOf(shop.start()).get(ids[0], id -> 1);
            Shop.Node node = shop.start();
            TieredCache<Long, Integer> rates = ratesOf(node);
            try {
                rates.get(ids[1], id -> {
                    keeper.pause();
                    Awaitility.await().pollDelay(HANG).until(() -> true);
                    return 2;
                });

                assertThat(rates.get(ids[0], id -> 3)).isEqualTo(1);
                assertThat(node.caches().inspect("rates", ids[0]).local())
                        .as("a Redis hit")
                        .isLessThan(LOCAL_TTL.minus(HANG));
                assertThat(node.caches().inspect("rates", ids[1]).local())
                        .as("a load")
                        .isLessThan(LOCAL_TTL.minus(HANG));
            } finally {
                keeper.resume();
            }
        }
    }

    private static TieredCache<Long, Integer> ratesOf(Shop.Node node) {
        return node.caches().cache("rates", Long.class, Integer.class);
    }
}
