package io.tieredcache.it.observe;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.KeyHits;
import io.tieredcache.KeyReport;
import io.tieredcache.KeyScope;
import io.tieredcache.Setting;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The operator's view, through {@link TieredCaches} and as a console has it: without the library's classes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JmxIT {
    private static final MBeanServer JMX = ManagementFactory.getPlatformMBeanServer();

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode node = site.start(node("console"));
    private final CdiNode other = site.start(node("console"));
    private final Catalog catalog = node.bean(Catalog.class);
    private final TieredCaches caches = node.bean(TieredCaches.class);

    @ApplicationScoped
    public static class Tenant implements KeyScope {
        @Override
        public String current(String cache) {
            return cache.equals("pairs") ? "north pole" : null;
        }
    }

    @Test
    void itListsTheCachesAndTheirFigures() throws JMException {
        catalog.staged("key").toCompletableFuture().join();

        assertThat((String[]) JMX.getAttribute(name("console"), "Caches"))
                .containsExactly("dual", "filtered", "pairs", "plain", "staged", "tagged")
                .containsExactlyElementsOf(caches.names());
        assertThat(JMX.getAttribute(name("console"), "Redis")).isEqualTo("UP");
        assertThat(JMX.getAttribute(name("console"), "Warm")).isEqualTo(true);
        assertThat(row(invoke("statistics", "staged"), "tieredcache.requests.miss"))
                .isEqualTo(1L);
    }

    @Test
    void eachSettingSaysWhereItCameFrom() throws JMException {
        Map<String, Setting> settings = caches.settings("dual");
        String file = " in PropertiesConfigSource[source=node]";

        assertThat(settings.get("jitter").source()).startsWith("annotation on " + Catalog.class.getName() + ".dual");
        assertThat(settings)
                .containsEntry("local-ttl", new Setting("5m", "tieredcache.default.local-ttl" + file))
                .containsEntry("lock-wait", new Setting("7s", "tieredcache.cache.dual.lock-wait" + file))
                .containsEntry("null-ttl", new Setting("60s", "built-in"));
        Object table = invoke("settings", "dual");
        settings.forEach((option, setting) -> assertThat(
                        ((CompositeData) row(table, option)).getAll(new String[] {"value", "source"}))
                .containsExactly(setting.value(), setting.source()));
    }

    @Test
    void inspectingTellsTheTiersApartAndChangesNothing() throws JMException {
        String key = rows.add("v1");
        assertThat(caches.inspect("dual", key))
                .isEqualTo(new KeyReport("console:{dual:" + key + "}", true, null, null, null, false));
        assertThat(rows.loads(key)).isZero();

        other.bean(Catalog.class).dual(key);
        caches.inspect("dual", key);
        KeyReport remote = caches.inspect("dual", key);
        assertThat(remote.local()).isNull();
        assertThat(remote.redis()).isBetween(Duration.ofMinutes(9), Duration.ofMinutes(10));
        assertThat(remote.backup()).isBetween(Duration.ofMinutes(59), Duration.ofHours(1));

        catalog.dual(key);
        CompositeData tiers = (CompositeData) invoke("inspect", " dual", key + "\r\n");
        assertThat((Long) tiers.get("localMillis")).isBetween(240_000L, 300_000L);
        assertThat((Long) tiers.get("redisMillis")).isBetween(540_000L, 600_000L);
        assertThat((Long) tiers.get("backupMillis")).isBetween(3_540_000L, 3_600_000L);

        soon().until(() -> caches.inspect("filtered", "unknown").filtered());
        assertThat(((CompositeData) invoke("inspect", "filtered", "known")).get("filtered"))
                .isEqualTo(false);
    }

    @Test
    void aHotKeysTextEvictsItOnEveryNode() throws JMException {
        String key = "a,b|c {d}";
        rows.put(key, "v1");
        other.bean(Catalog.class).pair(7, key);
        IntStream.range(0, 50).forEach(read -> catalog.pair(7, key));
        IntStream.range(0, 3).forEach(read -> catalog.pair(8, key));
        rows.put(key, "v2");

        CompositeData[] hottest = (CompositeData[]) invoke("hottestKeys", "pairs", 1);
        String text = (String) hottest[0].get("key");
        assertThat(hottest).hasSize(1);
        assertThat(caches.hottestKeys("pairs", 1)).map(KeyHits::key).containsExactly(text);
        assertThat(invoke("evict", "pairs", text)).isEqualTo(true);

        assertThat(catalog.pair(7, key)).isEqualTo("v2");
        assertThat(catalog.pair(8, key)).isEqualTo("v1");
        soon().until(() -> other.bean(Catalog.class).pair(7, key).equals("v2"));
    }

    @Test
    void clearingAndSwitchingReachEveryNode() throws JMException {
        String key = rows.add("v1");
        other.bean(Catalog.class).tagged(key);
        rows.put(key, "v2");

        assertThat(invoke("clear", "tagged")).isEqualTo(true);
        soon().until(() -> other.bean(Catalog.class).tagged(key).equals("v2"));

        invoke("set", "tagged", " Enabled ", "OFF\n");
        rows.put(key, "v3");
        soon().until(() -> other.bean(Catalog.class).tagged(key).equals("v3"));

        invoke("reset", "tagged", "enabled");
        assertThat(caches.settings("tagged")).containsEntry("enabled", new Setting("true", "built-in"));
    }

    @Test
    void mistakesAreExplainedInExceptionsThatAnyConsoleCanRead() {
        Map.of(
                        List.of("clear", "plian"), "the nearest is \"plain\"",
                        List.of("clear", ""), "There is no cache",
                        List.of("evict", "pairs", "seven,x"), "whose parts are (",
                        List.of("inspect", "plain", "two words"), "%20 for a space",
                        List.of("set", "plain", "ttl", "5"), "unit",
                        List.of("set", "plain", "shards", "5"), "shards",
                        List.of("set", "plain", "ttl", " "), "use reset")
                .forEach((words, mend) -> assertThatThrownBy(() -> invoke(
                                words.get(0), words.subList(1, words.size()).toArray()))
                        .cause()
                        .isExactlyInstanceOf(IllegalArgumentException.class)
                        .hasNoCause()
                        .hasMessageContaining(mend));
    }

    @Test
    void operationsNameTheirParameters() throws JMException {
        assertThat(List.of(JMX.getMBeanInfo(name("console")).getOperations()))
                .filteredOn(operation -> operation.getName().equals("set"))
                .flatMap(operation -> List.of(operation.getSignature()))
                .map(MBeanParameterInfo::getName)
                .containsExactly("cache", "option", "value");
    }

    @Test
    void copiesInOneJvmGetNamesOfTheirOwnAndGiveThemUp() throws JMException {
        CdiNode third = site.start(node("console"));
        assertThat(JMX.queryNames(name("console*"), null))
                .containsExactlyInAnyOrder(name("console"), name("console-2"), name("console-3"));

        third.close();

        assertThat(JMX.queryNames(name("console*"), null))
                .containsExactlyInAnyOrder(name("console"), name("console-2"));
    }

    private CdiNode.Builder node(String namespace) {
        return site.node(Catalog.class, Catalog.Keys.class, Tenant.class)
                .set("tieredcache.namespace", namespace)
                .set("tieredcache.cache.dual.lock-wait", "7s");
    }

    private static ObjectName name(String application) throws JMException {
        return new ObjectName("io.tieredcache:type=Caches,application=" + application);
    }

    private static Object invoke(String operation, Object... arguments) throws JMException {
        String[] types = Arrays.stream(arguments)
                .map(argument -> argument instanceof Integer ? "int" : String.class.getName())
                .toArray(String[]::new);
        return JMX.invoke(name("console"), operation, arguments, types);
    }

    private static Object row(Object table, String key) {
        return ((TabularData) table).get(new Object[] {key}).get("value");
    }
}
