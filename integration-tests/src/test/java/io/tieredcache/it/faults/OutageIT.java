package io.tieredcache.it.faults;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCache;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** What callers and the log see while a standalone Redis fails, and after. */
class OutageIT {
    @AutoClose
    private final Log log = Log.capture();

    private final RedisServer redis = RedisServer.start();
    private final FaultProxy proxy = FaultProxy.to(redis.port());
    private final Shop shop = new Shop(redis.uri());

    @AfterEach
    void stop() {
        shop.close();
        proxy.close();
        redis.close();
    }

    @ParameterizedTest
    @EnumSource
    void callsGoOnAndTheLogHasOneLineAtTheStartAndOneAtTheEnd(Outage outage) {
        Shop.Node node = shop.start();
        node.prices(1);
        node.prices(2);
        log.clear();

        outage.during(redis, () -> {
            for (long id = 100; id < 150; id++) {
                assertThat(node.prices(id)).containsOnly(FIRST_PRICE);
            }
            node.reprice(1, 20);
            node.put(2, 30);
            assertThat(node.prices(1)).containsOnly(20);
            assertThat(node.prices(2)).containsOnly(30);
        });

        node.awaitReplay();
        node.awaitStoringIn(redis);
        assertThat(shop.start().prices(1)).containsOnly(20);
        assertThat(node.prices(2)).containsOnly(30);
        eventually().untilAsserted(() -> assertThat(troubleLines()).hasSize(2));
        assertThat(troubleLines().get(0)).containsPattern(outage.logPattern);
        assertThat(troubleLines().get(1)).startsWith("Redis trouble is over");
        assertThat(log.warnings()).hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void caffeineAndSingleFlightStillShieldTheDatabase(Outage outage) {
        Shop.Node node = shop.redis("timeout", "300ms").start();
        TieredCache<Long, Integer> cache = node.caches().cache("plain", Long.class, Integer.class);

        outage.during(redis, () -> {
            Gate database = new Gate();
            Call<Integer> first = Call.start(() -> cache.get(1L, id -> {
                database.pass();
                return shop.load(id);
            }));
            database.awaitArrival();
            List<Call<Integer>> others = Stream.generate(
                            () -> Call.start(() -> node.price(1)).awaitParked())
                    .limit(20)
                    .toList();
            database.open();

            assertThat(first.result()).isEqualTo(FIRST_PRICE);
            assertThat(others).extracting(Call::result).containsOnly(FIRST_PRICE);
            assertThat(node.price(1)).isEqualTo(FIRST_PRICE);
            assertThat(shop.loads()).isOne();
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"DOWN", "HUNG"})
    void anApplicationDeployedWithoutRedisWorksAndJoinsItLater(Outage outage) {
        List<Shop.Node> started = new ArrayList<>();
        outage.during(redis, () -> {
            Shop.Node node = shop.start();
            started.add(node);
            assertThat(node.prices(1)).containsOnly(FIRST_PRICE);
            assertThat(log.warnings()).singleElement(STRING).contains(redis.address() + " can't be used");
            shop.write(1, 20);
        });
        Shop.Node early = started.get(0);

        // It can't know what was evicted in the meantime.
        early.awaitPrices(1, 20);
        shop.start().reprice(1, 30);
        early.awaitPrices(1, 30);
    }

    @Test
    void whileTheBreakerIsOpenCallsSendNothingAndWaitForNothing() {
        // A call that touched the frozen server would outlast the test.
        Shop.Node node = shop.redis("uri", proxy.uri()).redis("timeout", "9m").start();
        proxy.refuse(Scope.ALL);
        node.price(0);
        redis.resetCommandCounts();

        Outage.HUNG.during(redis, () -> {
            proxy.heal();
            eventually().until(() -> proxy.connections(Scope.ALL) > 0);
            Call<List<Integer>> calls = Call.start(() -> {
                LongStream.range(1, 100).forEach(node::prices);
                node.put(1, 20);
                node.reprice(1, 30);
                return node.prices(1);
            });
            assertThat(calls.result()).containsOnly(30);
        });

        node.awaitReplay();
        assertThat(redis.commandCounts()).containsKey("del").doesNotContainKeys("get", "mget", "pttl");
        node.awaitStoringIn(redis);
    }

    @Test
    void aServerThatHangsInTheMiddleOfALargeValueFreesTheWriter() {
        Shop.Node node = shop.redis("uri", proxy.uri())
                .set("default.max-value-size", "64MB")
                .start();
        TieredCache<Long, String> pages = node.caches().cache("pages", Long.class, String.class);
        // More than the sockets' buffers take.
        String page = "large page".repeat(2_000_000);

        try (FaultProxy.Hold hold = proxy.holdRequests(Scope.ALL, "large page")) {
            Call<String> writer = Call.start(() -> pages.get(1L, id -> page));
            hold.awaitHeld();
            assertThat(writer.result().length()).isEqualTo(page.length());
            assertThat(log.warnings()).hasSize(1);
        }
        node.awaitStoringIn(redis);
    }

    @Test
    void aConnectionThatIsClosedWhileIdleCostsNoLoad() {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        a.prices(1);

        redis.admin().clientKill(new ClientKillParams().type(ClientType.NORMAL));

        assertThat(b.prices(1)).containsOnly(FIRST_PRICE);
        assertThat(b.total(CacheStatistics::loads)).isZero();
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void anAddressThatMovesToTheNewPrimaryIsFollowedThoughTheOldConnectionLives() {
        try (RedisServer successor = RedisServer.start()) {
            Shop.Node node = shop.redis("uri", proxy.uri()).start();
            node.prices(1);

            proxy.redirect(successor.port());
            redis.admin().replicaof(Loopback.HOST, successor.port());
            node.reprice(1, 20);

            node.awaitStoringIn(successor);
            node.awaitReplay();
            shop.start().reprice(1, 30);
            node.awaitPrices(1, 30);
        }
    }

    @Test
    void evictionsReachOtherNodesWhileRedisIsOutOfMemory() {
        Shop.Node a = shop.start();
        Shop.Node b = shop.start();
        b.prices(1);
        b.prices(2);

        Outage.OUT_OF_MEMORY.during(redis, () -> {
            a.reprice(1, 20);
            b.awaitPrices(1, 20);
            shop.write(2, 30);
            a.clear();
            b.awaitPrices(2, 30);
            assertThat(a.total(CacheStatistics::queuedEvictions)).isZero();
        });
    }

    @Test
    void troubleThatComesBackAtOnceIsLoggedOnceMoreAndThenLeftOpen() {
        Shop.Node node = shop.start();
        Runnable outage = () -> {
            Outage.OUT_OF_MEMORY.during(redis, () -> node.price(shop.loads()));
            node.awaitStoringIn(redis);
        };
        outage.run();
        eventually().until(() -> troubleLines().size() == 2);

        outage.run();

        // The first episode was closed after one calm second.
        eventually().during(Duration.ofMillis(1_600)).until(() -> troubleLines().size() == 3);
        outage.run();
        assertThat(troubleLines()).hasSize(3);
    }

    private List<String> troubleLines() {
        return log.lines().stream().filter(line -> line.contains("trouble")).toList();
    }
}
