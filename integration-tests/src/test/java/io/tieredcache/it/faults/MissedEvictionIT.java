package io.tieredcache.it.faults;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Call;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A node that is never told of an eviction, or a Redis that forgets one. */
class MissedEvictionIT {
    private final RedisServer redis = RedisServer.start();
    private final FaultProxy proxy = FaultProxy.to(redis.port());
    private final Shop shop = new Shop(redis.uri());
    private final Shop.Node a = shop.start();
    private final Shop.Node b = shop.redis("uri", proxy.uri()).start();

    @BeforeEach
    void fillBothTiers() {
        a.prices(1);
        b.prices(1);
    }

    @AfterEach
    void stop() {
        shop.close();
        proxy.close();
        redis.close();
    }

    @Test
    void aNodeWithoutASubscriptionFindsOutFromTheCounter() {
        proxy.refuse(Scope.SUBSCRIBED);

        a.reprice(1, 20);

        b.awaitPrices(1, 20);
        assertThat(b.total(CacheStatistics::localDrops)).isEqualTo(3);
        proxy.heal();
        assertThatBroadcastsArriveAgain();
    }

    @Test
    void aSilentSubscriptionIsNoticedWithinTwoSecondsAndReplaced() {
        proxy.silence(Scope.SUBSCRIBED);

        a.reprice(1, 20);

        // A second on top of the promise, for a busy machine.
        eventually()
                .atMost(Duration.ofSeconds(3))
                .untilAsserted(() -> assertThat(b.prices(1)).containsOnly(20));
        assertThatBroadcastsArriveAgain();
    }

    @Test
    void aNodeThatWasCutOffFindsOutWhenItIsBack() {
        proxy.refuse(Scope.ALL);
        a.reprice(1, 20);
        assertThat(b.prices(1)).containsOnly(FIRST_PRICE);

        proxy.heal();

        b.awaitPrices(1, 20);
    }

    @Test
    void aBroadcastThatOvertakesItsRemovalIsSentAgain() {
        // Redis then knows the script that broadcasts, but not the one that removes.
        redis.admin().scriptFlush();
        b.caches().clear("hot");
        shop.write(1, 20);

        Call<?> eviction;
        try (FaultProxy.Hold removal = proxy.holdRequests(Scope.ALL, "local function remove")) {
            eviction = Call.start(() -> {
                b.caches().evict("plain", 1L);
                return true;
            });
            removal.awaitHeld();
            eventually()
                    .until(() -> a.price(1) == FIRST_PRICE
                            && a.caches().statistics("plain").redisHits() == 1);
        }
        eviction.result();

        eventually().until(() -> a.price(1) == 20);
    }

    @Test
    void aFlushEmptiesEveryLocalTier() {
        shop.write(1, 20);

        redis.admin().flushAll();

        a.awaitPrices(1, 20);
        b.awaitPrices(1, 20);
        a.awaitSharingWith(b);
    }

    @Test
    void aControlRecordThatRedisEvictsTakesOnlyItsOwnCacheWithIt() {
        shop.write(1, 20);

        redis.admin().del(shop.controlKey("plain"));

        eventually().until(() -> a.price(1) == 20 && b.price(1) == 20);
        assertThat(b.hotPrice(1)).isEqualTo(FIRST_PRICE);
    }

    @Test
    void aRestartWithoutDataEmptiesEveryLocalTier() {
        shop.write(1, 20);

        redis.restart();

        a.awaitPrices(1, 20);
        b.awaitPrices(1, 20);
        a.awaitSharingWith(b);
    }

    @Test
    void aRestartFromAnOldSnapshotBringsNoEvictedValueBack() {
        redis.admin().save();
        a.reprice(1, 20);
        shop.close();

        redis.restart();

        assertThat(redis.admin().exists(shop.entryKey("plain", 1))).isTrue();
        assertThat(shop.start().prices(1)).containsOnly(20);
    }

    @Test
    void runningNodesNeverReadFromAnOldSnapshot() {
        redis.admin().save();
        a.reprice(1, 20);

        redis.restart();

        eventually().until(() -> {
            assertThat(a.prices(1)).containsOnly(20);
            return a.total(CacheStatistics::localDrops) > 0;
        });
        a.awaitStoringIn(redis);
        assertThat(a.prices(1)).containsOnly(20);
        b.awaitPrices(1, 20);
    }

    private void assertThatBroadcastsArriveAgain() {
        eventually().until(() -> {
            int price = shop.row(1) + 1;
            long drops = b.total(CacheStatistics::localDrops);
            a.reprice(1, price);
            b.awaitPrices(1, price);
            return b.total(CacheStatistics::localDrops) == drops;
        });
    }
}
