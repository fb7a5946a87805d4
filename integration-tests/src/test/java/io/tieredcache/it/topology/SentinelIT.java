package io.tieredcache.it.topology;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.smallrye.config.SmallRyeConfigBuilder;
import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.RedisSettings;
import io.tieredcache.impl.config.RedisSettingsReader;
import io.tieredcache.impl.redis.ControlRecord;
import io.tieredcache.impl.redis.KeyNames;
import io.tieredcache.impl.redis.Redis;
import io.tieredcache.it.faults.Shop;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.microprofile.config.Config;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** A primary, a replica and three sentinels. */
class SentinelIT {
    private final RedisSentinels group = RedisSentinels.start(1);
    private final FaultProxy toSentinel = FaultProxy.to(group.sentinels().get(0).port());
    private final Shop shop = Shop.on(group);

    @AfterEach
    void stop() {
        shop.close();
        toSentinel.close();
        group.close();
    }

    @Test
    void thePrimaryIsKilledUnderLoad() {
        Traffic.during(shop, traffic -> group.failOver());
    }

    @Test
    void aFailoverThatLosesADeleteBringsNoValueBackThoughTheEvictorIsGone() {
        Shop.Node evictor = shop.start();
        evictor.prices(1);
        Shop.Node bystander = shop.set("default.local-enabled", false).start();
        RedisServer replica = group.replicas().get(0);
        replica.fallBehind(group.primary());
        evictor.reprice(1, 20);
        evictor.close();

        group.failOver();

        assertThat(replica.admin().exists(shop.entryKey("plain", 1))).isTrue();
        bystander.awaitStoringIn(replica);
        assertThat(bystander.prices(1)).containsOnly(20);
    }

    /** Sentinels that disagree during a failover can send a node to and fro. No call can force that between two of its looks. */
    @Test
    void aPrimaryThatWasNamedOnlyForAMomentCountsAsReplaced() {
        Redis redis = new Redis(ofADoubtfulPrimary(), broadcast -> {});
        try (RedisServer one = RedisServer.start();
                RedisServer other = RedisServer.start()) {
            name(one);
            redis.reconnect();
            assertThat(redis.maintain()).isFalse();
            long era = redis.era();

            for (RedisServer named : List.of(other, one)) {
                name(named);
                redis.reconnect();
            }

            redis.run(new ControlRecord(redis, new KeyNames(redis, "plain"), "plain", true).read());
            assertThat(redis.era())
                    .as("what has the node replay its recent evictions")
                    .isGreaterThan(era);
            assertThat(redis.maintain()).isTrue();
            assertThat(redis.maintain()).isFalse();
        } finally {
            redis.close();
        }
    }

    @Test
    void aBroadcastFromAReplacedPrimaryDoesNotCountAsItsSuccessors() throws InterruptedException {
        BlockingQueue<Boolean> fromPrimary = new LinkedBlockingQueue<>();
        AtomicReference<Redis> node = new AtomicReference<>();
        Redis redis = new Redis(
                ofADoubtfulPrimary(), broadcast -> fromPrimary.add(node.get().hearsPrimary()));
        node.set(redis);
        String message = "1 " + "a".repeat(16) + " 1 sender plain 42";
        try (RedisServer old = RedisServer.start();
                RedisServer successor = RedisServer.start()) {
            name(old);
            redis.start(task -> new Thread(task).start());
            old.admin().publish("shop:evictions:0", message);
            assertThat(fromPrimary.poll(20, SECONDS)).isTrue();

            name(successor);
            redis.reconnect();
            old.admin().publish("shop:evictions:0", message);

            Site.soon()
                    .until(() -> !successor
                            .admin()
                            .pubsubChannels("shop:evictions:0")
                            .isEmpty());
            assertThat(fromPrimary).doesNotContain(true);
        } finally {
            redis.close();
        }
    }

    private RedisSettings ofADoubtfulPrimary() {
        Config config = new SmallRyeConfigBuilder()
                .withDefaultValues(Map.of(
                        "tieredcache.namespace", "shop",
                        "tieredcache.redis.mode", "sentinel",
                        "tieredcache.redis.timeout", "20s",
                        "tieredcache.redis.uri", group.sentinels().get(0).uri(),
                        "tieredcache.redis.sentinel.primary", "doubtful"))
                .build();
        return RedisSettingsReader.read(config, new Problems());
    }

    private void name(RedisServer primary) {
        Jedis sentinel = group.sentinels().get(0).admin();
        if (sentinel.sentinelMasters().size() > 1) {
            sentinel.sentinelRemove("doubtful");
        }
        sentinel.sentinelMonitor("doubtful", Loopback.HOST, primary.port(), 1);
    }

    @Test
    void aNodeDeployedWithoutSentinelsJoinsLaterAndThenDoesWithoutThem() {
        toSentinel.refuse(Scope.ALL);
        Shop.Node node = unawareNode();
        node.reprice(1, 20);
        assertThat(node.prices(1)).containsOnly(20);

        toSentinel.heal();
        node.awaitReplay();
        toSentinel.refuse(Scope.ALL);

        // Longer than the pause between two questions to the sentinels.
        eventually().pollDelay(Duration.ofMillis(1_200)).until(() -> true);
        node.awaitStoringIn(group.primary());
    }

    @Test
    void evictionsThatADeposedPrimaryAcknowledgedAreRepeatedOnItsSuccessor() {
        RedisServer successor = group.replicas().get(0);
        Shop.Node informed = shop.start();
        Shop.Node running = unawareNode();
        Shop.Node stopping = unawareNode();
        toSentinel.refuse(Scope.ALL);

        group.forceFailOver(() -> {
            informed.awaitStoringIn(successor);
            eventually().until(() -> informed.total(CacheStatistics::localDrops) >= 3);
            informed.prices(1);
            informed.prices(2);
            running.reprice(1, 20);
            stopping.reprice(2, 20);
            assertThat(running.total(CacheStatistics::queuedEvictions)).isZero();
            assertThat(stopping.total(CacheStatistics::queuedEvictions)).isZero();
            assertThat(successor.admin().exists(shop.entryKey("plain", 1), shop.entryKey("plain", 2)))
                    .isEqualTo(2);

            toSentinel.heal();
            stopping.close();

            eventually().pollInterval(Duration.ofMillis(1)).until(() -> {
                running.reprice(3, 30);
                assertThat(running.prices(1)).as("on the evicting node").containsOnly(20);
                return informed.prices(1).equals(List.of(20, 20, 20));
            });
            informed.awaitPrices(2, 20);
        });
    }

    @Test
    void aDeadSentinelCostsNothingAndHidesNoOutageFromTheLog() {
        RedisServer primary = group.primary();
        group.sentinels().get(0).kill();
        try (Log log = Log.capture()) {
            Shop.Node node = shop.start();
            node.awaitStoringIn(primary);
            assertThat(log.warnings()).singleElement(STRING).startsWith("Sentinel trouble");

            primary.kill();

            assertThat(node.prices(1)).containsOnly(FIRST_PRICE);
            eventually()
                    .untilAsserted(
                            () -> assertThat(log.warnings(primary.address().toString()))
                                    .hasSize(1));
        }
    }

    private Shop.Node unawareNode() {
        return shop.redis("uri", toSentinel.uri()).start();
    }
}
