package io.tieredcache.it.faults;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static io.tieredcache.it.faults.Shop.readsOn;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.RedisServer;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What each {@code consistency} mode costs and gives, on a reader that another node's writes must reach. */
class ConsistencyIT {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    private final FaultProxy proxy = FaultProxy.to(REDIS.port());
    private final Shop shop = new Shop(REDIS.uri());
    private Shop.Node writer;
    private Shop.Node reader;

    @AfterEach
    void stop() {
        shop.close();
        proxy.close();
    }

    @Test
    void underBroadcastAHitAsksRedisNothingAndAnEvictionTakesOnlyItsKey() {
        start("broadcast");
        reader.prices(2);
        REDIS.resetCommandCounts();
        IntStream.range(0, 100).forEach(i -> reader.prices(1));
        assertThat(readsOn(REDIS)).isZero();

        writer.reprice(1, 20);

        reader.awaitPrices(1, 20);
        long localHits = reader.total(CacheStatistics::localHits);
        reader.prices(2);
        assertThat(reader.total(CacheStatistics::localHits)).isEqualTo(localHits + 3);
    }

    @Test
    void underTtlAnEvictionReachesItsNodeAndRedisButNoOtherLocalTier() {
        start("ttl");

        writer.reprice(1, 20);

        assertThat(writer.prices(1)).containsOnly(20);
        assertThat(shop.start().prices(1)).containsOnly(20);
        // Longer than a missed broadcast takes to be noticed.
        eventually()
                .during(Duration.ofSeconds(2))
                .untilAsserted(() -> assertThat(reader.prices(1)).containsOnly(FIRST_PRICE));
    }

    @Test
    void underTtlOtherNodesFollowWhenTheirLocalEntryEnds() {
        shop.set("default.local-ttl", "500ms");
        start("ttl");

        writer.reprice(1, 20);

        reader.awaitPrices(1, 20);
        assertThat(reader.total(CacheStatistics::localDrops)).isZero();
    }

    @Test
    void underVersionNoOldValueFollowsAnEvictionAPutOrAClearThoughNoBroadcastArrives() {
        start("version");
        proxy.swallow(Scope.SUBSCRIBED);

        for (int price = 20; price < 170; price++) {
            switch (price % 3) {
                case 0 -> writer.reprice(1, price);
                case 1 -> writer.put(1, price);
                default -> {
                    shop.write(1, price);
                    writer.clear();
                }
            }
            if (price % 2 == 0) {
                // Redis then has an entry again, but not the one that the reader knows.
                writer.prices(1);
            }
            assertThat(reader.prices(1)).containsOnly(price);
        }
        assertThat(reader.total(CacheStatistics::redisHits)).isGreaterThan(3);
    }

    @Test
    void underVersionAConfirmedHitComesFromCaffeine() {
        start("version");
        int loads = shop.loads();

        assertThat(reader.prices(1)).containsOnly(FIRST_PRICE);

        assertThat(reader.total(CacheStatistics::localHits)).isEqualTo(3);
        assertThat(shop.loads()).isEqualTo(loads);
    }

    @Test
    void underVersionEveryCallRunsTheMethodWithoutRedis() {
        start("version");
        proxy.refuse(Scope.ALL);

        for (int price = 20; price < 25; price++) {
            writer.reprice(1, price);
            assertThat(reader.prices(1)).containsOnly(price);
        }
        assertThat(reader.total(CacheStatistics::loads)).isEqualTo(15);
        assertThat(reader.total(CacheStatistics::localHits)).isZero();

        proxy.heal();
        writer.awaitSharingWith(reader);
    }

    /** Both nodes have price 1 in Caffeine. */
    private void start(String consistency) {
        shop.set("default.consistency", consistency);
        writer = shop.start();
        reader = shop.redis("uri", proxy.uri()).start();
        writer.prices(1);
        reader.prices(1);
    }
}
