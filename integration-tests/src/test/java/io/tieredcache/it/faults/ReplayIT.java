package io.tieredcache.it.faults;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Evictions on a node that can't reach Redis, while Redis and the other node are well. */
class ReplayIT {
    private static final int QUEUE_BOUND = 10_000;

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    private final FaultProxy proxy = FaultProxy.to(REDIS.port());
    private final Shop shop = new Shop(REDIS.uri());
    private final Shop.Node other = shop.start();

    @AfterEach
    void stop() {
        shop.close();
        proxy.close();
    }

    @Test
    void aFailedEvictionHoldsOnItsNodeAtOnceAndElsewhereOnceReplayed() {
        Shop.Node evictor = cutOffNode();
        evictor.reprice(1, 20);

        assertThat(evictor.prices(1)).containsOnly(20);
        assertThat(evictor.total(CacheStatistics::queuedEvictions)).isEqualTo(3);
        assertThat(other.prices(1)).containsOnly(FIRST_PRICE);

        proxy.heal();
        other.awaitPrices(1, 20);
        evictor.awaitReplay();
    }

    @Test
    void aKeyIsNotReadFromRedisUntilItsEvictionHasBeenReplayed() {
        REDIS.admin().aclSetUser("evictor", "reset", "on", ">secret", "~*", "&*", "+@all");
        Shop.Node evictor = shop.redis("username", "evictor")
                .redis("password", "secret")
                .set("default.local-enabled", false)
                .start();
        other.prices(1);
        other.prices(2);

        REDIS.admin().aclSetUser("evictor", "-del");
        evictor.reprice(1, 20);

        assertThat(evictor.price(2)).isEqualTo(FIRST_PRICE);
        assertThat(evictor.total(CacheStatistics::redisHits)).isOne();
        assertThat(REDIS.admin().exists(shop.entryKey("plain", 1))).isTrue();
        assertThat(evictor.prices(1)).containsOnly(20);

        REDIS.admin().aclSetUser("evictor", "+del");
        other.awaitPrices(1, 20);
    }

    @Test
    void aFailedClearIsReplayed() {
        Shop.Node evictor = cutOffNode();
        shop.write(1, 20);
        evictor.clear();
        assertThat(evictor.prices(1)).containsOnly(20);

        proxy.heal();
        other.awaitPrices(1, 20);
    }

    @Test
    void aQueueThatOverflowsClearsTheCacheInstead() {
        Shop.Node evictor = cutOffNode();
        shop.write(1, 20);
        LongStream.range(0, QUEUE_BOUND).forEach(id -> evictor.caches().evict("plain", 100 + id));
        assertThat(evictor.total(CacheStatistics::queuedEvictions)).isEqualTo(QUEUE_BOUND);

        evictor.caches().evict("plain", 99L);
        assertThat(evictor.total(CacheStatistics::queuedEvictions)).isOne();

        proxy.heal();
        eventually().until(() -> other.price(1), price -> price == 20);
        assertThat(other.hotPrice(1)).as("another cache").isEqualTo(FIRST_PRICE);
    }

    @Test
    void anOrderlyShutdownFlushesTheQueue() {
        Shop.Node evictor = cutOffNode();
        evictor.reprice(1, 20);

        proxy.heal();
        evictor.close();

        assertThat(REDIS.admin().exists(shop.entryKey("plain", 1))).isFalse();
        other.awaitPrices(1, 20);
    }

    @Test
    void aShutdownThatCannotFlushNamesTheCache() {
        Shop.Node evictor = cutOffNode();
        evictor.caches().evict("dual", 1L);

        try (Log log = Log.capture()) {
            evictor.close();
            assertThat(log.warnings("never acknowledged")).singleElement(STRING).contains("cache dual");
        }
    }

    @Test
    void aNodeThatIsCutOffIsStaleForItsLocalTtlAtMost() {
        shop.set("default.local-ttl", "1s");
        Shop.Node reader = cutOffNode();

        other.reprice(1, 20);

        reader.awaitPrices(1, 20);
    }

    /** Both nodes have price 1 in Caffeine. */
    private Shop.Node cutOffNode() {
        Shop.Node node = shop.redis("uri", proxy.uri()).start();
        other.prices(1);
        node.prices(1);
        proxy.refuse(Scope.ALL);
        return node;
    }
}
