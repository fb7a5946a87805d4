package io.tieredcache.it.shapes;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheStatistics;
import io.tieredcache.Setting;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a cache of its own. */
@TestInstance(PER_CLASS)
class SwitchesIT {
    private static final String BOARD = "shop:{#all}:switches";

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final Dynamic config = new Dynamic();
    private final CdiNode nodeA = site.start(site.node().sources(config));
    private final CdiNode nodeB = site.start(site.node());
    private final TieredCaches onA = nodeA.bean(TieredCaches.class);
    private final TieredCaches onB = nodeB.bean(TieredCaches.class);
    private String name;
    private TieredCache<String, String> a;
    private TieredCache<String, String> b;

    private static final class Dynamic implements ConfigSource {
        final Map<String, Supplier<String>> values = new ConcurrentHashMap<>();

        @Override
        public Set<String> getPropertyNames() {
            return values.keySet();
        }

        @Override
        public String getValue(String property) {
            return values.getOrDefault(property, () -> null).get();
        }

        @Override
        public String getName() {
            return "dynamic";
        }

        @Override
        public int getOrdinal() {
            return 500;
        }
    }

    @BeforeEach
    void openCache() {
        name = UUID.randomUUID().toString();
        a = open(nodeA);
        b = open(nodeB);
    }

    @Test
    void aCacheIsTurnedOffOnAllNodesAndOnAgain() {
        String id = rows.add("v");
        read(a, id);
        read(b, id);

        onA.set(name, "enabled", "false");
        read(a, id);
        awaitSetting(onB, "enabled", "false");
        read(b, id);
        read(b, id);
        assertThat(rows.loads(id)).isEqualTo(4);
        assertThat(onB.settings(name)).containsEntry("enabled", new Setting("false", "switch"));

        onB.reset(name, "enabled");
        awaitSetting(onA, "enabled", "true");
        read(a, id);
        read(b, id);
        assertThat(rows.loads(id)).isEqualTo(4);
    }

    @Test
    void withoutTheLocalTierEachReadGoesToRedis() {
        String id = rows.add("v");
        read(a, id);

        onA.set(name, "local-enabled", "false");
        read(a, id);
        read(a, id);

        assertThat(a.statistics()).returns(2L, CacheStatistics::redisHits).returns(0L, CacheStatistics::localEntries);
    }

    @Test
    void withoutTheRemoteTierNoReadGoesToRedis() {
        String id = rows.add("v");

        onA.set(name, "remote-enabled", "false");

        assertThat(Requests.of(nodeA, () -> Stream.of(id, id).forEach(key -> read(a, key))))
                .isEmpty();
        assertThat(rows.loads(id)).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"enabled", "local-enabled", "remote-enabled"})
    void whatIsWrittenWhileATierIsOffReachesOthersAndIsNotRevived(String option) {
        List<String> ids = Stream.generate(() -> rows.add("old")).limit(3).toList();
        ids.forEach(id -> read(a, id));
        ids.forEach(id -> read(b, id));
        configure(option, "false");
        awaitSetting(onA, option, "false");

        ids.forEach(id -> rows.put(id, "new"));
        a.evict(ids.get(0));
        a.put(ids.get(1), "new");
        b.evict(ids.get(2));
        onA.set(name, option, "true");

        assertThat(ids).map(id -> read(a, id)).containsOnly("new");
        soon().untilAsserted(() -> assertThat(ids).map(id -> read(b, id)).containsOnly("new"));
    }

    @Test
    void aLoadThatSpansTheOffTimeAndAnEvictionStoresNothing() {
        String id = rows.add("old");
        Gate loading = rows.holdNextRead(id);
        Call<String> load = Call.start(() -> read(a, id));
        loading.awaitArrival();

        onA.set(name, "enabled", "false");
        rows.put(id, "new");
        a.evict(id);
        onA.reset(name, "enabled");
        loading.open();

        assertThat(load.result()).isEqualTo("old");
        assertThat(read(a, id)).isEqualTo("new");
    }

    @Test
    void aNewTtlAppliesToNewEntriesAndAShorterOneToOldOnesToo() {
        String id = rows.add("old");
        onA.set(name, "ttl", "2h");
        read(a, id);
        assertThat(site.life(Site.entry(name, id))).isGreaterThan(Duration.ofMinutes(119));
        rows.put(id, "new");
        assertThat(read(a, id)).isEqualTo("old");

        onA.set(name, "ttl", "100ms");

        soon().until(() -> read(a, id).equals("new"));
    }

    @Test
    void aSwitchOutranksTheConfigurationUntilItIsReset() {
        configure("local-ttl", "7s");
        awaitSetting(onA, "local-ttl", "7s");

        onA.set(name, " Local-TTL\n", " 9S\r\n");
        String id = rows.add("v");
        read(a, id);
        assertThat(onA.inspect(name, id).local()).isLessThanOrEqualTo(Duration.ofSeconds(9));
        assertThat(onA.settings(name)).containsEntry("local-ttl", new Setting("9S", "switch"));

        onA.reset(name, "local-ttl");
        assertThat(onA.settings(name))
                .containsEntry("local-ttl", new Setting("7s", "tieredcache.cache." + name + ".local-ttl in dynamic"));
    }

    @Test
    void aBadOrFailingPropertyKeepsItsValueAndHoldsNoOtherUp() {
        try (Log log = Log.capture()) {
            configure("ttl", "soon");
            config.values.put("tieredcache.cache." + name + ".null-ttl", () -> {
                throw new IllegalStateException("The config server is down");
            });
            configure("enabled", "off");

            awaitSetting(onA, "enabled", "off");
            onA.set(name, "local-enabled", "false");

            assertThat(onA.settings(name).get("ttl").value()).isEqualTo("5m");
            soon().until(() -> log.warnings("soon").stream().anyMatch(line -> line.contains("null-ttl")));
        } finally {
            config.values.clear();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "shards, 4, can change at run time",
        "tll, 5m, 'ttl, jitter'",
        "ttl, 5, unit",
        "ttl, ' ', use reset",
        "ttl, never, refresh-after",
        "enabled, maybe, maybe"
    })
    void aSwitchThatCannotBeUsedIsRefusedWithItsCause(String option, String value, String cause) {
        Map<String, Setting> before = onA.settings(name);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> onA.set(name, option, value))
                .withMessageContaining(cause);

        assertThat(onA.settings(name)).isEqualTo(before);
        assertThat(site.redis.admin().hkeys(BOARD)).noneMatch(field -> field.startsWith(name));
    }

    @Test
    void aSwitchThatAnotherNeedsCannotBeResetFirst() {
        onA.set(name, "refresh-after", "1m");
        onA.set(name, "ttl", "never");

        // B may not have followed yet.
        assertThatIllegalArgumentException().isThrownBy(() -> onB.reset(name, "refresh-after"));
        onB.reset(name, "ttl");
        onB.reset(name, "refresh-after");

        awaitSetting(onA, "refresh-after", "off");
    }

    @Test
    void theLaterOfTwoSwitchesWinsOnBothNodes() {
        onA.set(name, "ttl", "1h");
        onB.set(name, "ttl", "2h");

        awaitSetting(onA, "ttl", "2h");
        assertThat(onB.settings(name).get("ttl").value()).isEqualTo("2h");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSwitchOutlastsTheLossOfItsKeyAndBindsANodeFromItsFirstCall(boolean overwritten) {
        onA.set(name, "enabled", "false");

        if (overwritten) {
            site.redis.admin().set(BOARD, "damaged");
        } else {
            site.redis.admin().del(BOARD);
        }

        soon().ignoreExceptions().until(() -> site.redis.admin().hexists(BOARD, name + " enabled"));
        try (CdiNode late = site.node().start()) {
            open(late);
            assertThat(late.bean(TieredCaches.class)
                            .settings(name)
                            .get("enabled")
                            .value())
                    .isEqualTo("false");
        }
    }

    @Test
    void aSwitchThrownWithoutRedisHoldsOnItsNodeAndSpreadsLater() {
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                CdiNode cutOff =
                        site.node().set("tieredcache.redis.uri", proxy.uri()).start()) {
            open(cutOff);
            TieredCaches caches = cutOff.bean(TieredCaches.class);
            proxy.refuse(FaultProxy.Scope.ALL);

            caches.set(name, "max-concurrent-loads", "3");

            assertThat(caches.settings(name).get("max-concurrent-loads").value())
                    .isEqualTo("3");
            proxy.heal();
            awaitSetting(onB, "max-concurrent-loads", "3");
        }
    }

    private TieredCache<String, String> open(CdiNode node) {
        return node.bean(TieredCaches.class).cache(name, String.class, String.class);
    }

    private String read(TieredCache<String, String> cache, String id) {
        return cache.get(id, rows::read);
    }

    private void configure(String option, String value) {
        config.values.put("tieredcache.cache." + name + "." + option, () -> value);
    }

    private void awaitSetting(TieredCaches caches, String option, String value) {
        soon().untilAsserted(() ->
                assertThat(caches.settings(name).get(option).value()).isEqualTo(value));
    }
}
