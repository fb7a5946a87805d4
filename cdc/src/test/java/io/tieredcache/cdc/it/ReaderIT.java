package io.tieredcache.cdc.it;

import static io.tieredcache.cdc.it.Nodes.metric;
import static io.tieredcache.cdc.it.Nodes.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Default;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The binlog reader's lease and position, through stops and faults. */
class ReaderIT {
    private static final String READS = "This node reads the binlog";

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private static final Database DATABASE = Database.start();

    @AutoClose
    private final Nodes nodes = new Nodes(REDIS);

    @AutoClose
    private final Log log = Log.capture();

    private Stamps stamps;

    @ApplicationScoped
    @Default
    @CacheName("prices")
    static class Prices implements KeySource<Long> {
        @TieredCached(name = "prices")
        public Optional<String> of(long id) {
            return DATABASE.query("SELECT price FROM product WHERE id = " + id).stream()
                    .findFirst();
        }

        @Override
        public void forEachKey(Consumer<? super Long> sink) {
            DATABASE.query("SELECT id FROM product").forEach(id -> sink.accept(Long.valueOf(id)));
        }
    }

    @BeforeEach
    void createProducts() {
        DATABASE.execute(
                "CREATE OR REPLACE TABLE product (id BIGINT PRIMARY KEY, price INT)",
                "INSERT INTO product VALUES (1, 10), (2, 20)");
        stamps = nodes.start(Stamps.class).bean(Stamps.class);
        DATABASE.feed(nodes);
        nodes.cdc("cache.products", "product(id)");
    }

    private CdiNode startReader() {
        return startReader(nodes.node(Stamps.class));
    }

    private CdiNode startReader(CdiNode.Builder builder) {
        long before = turns();
        CdiNode node = nodes.start(builder);
        soon().until(() -> turns() > before);
        DATABASE.awaitRead(stamps);
        return node;
    }

    private long turns() {
        return log.lines().stream().filter(line -> line.contains(READS)).count();
    }

    private Entry product(long id) {
        return new Entry(() -> stamps.product(id));
    }

    private static void reprice(long id) {
        DATABASE.execute("UPDATE product SET price = price + 1 WHERE id = " + id);
    }

    private static String bookmark() {
        Set<String> names = REDIS.admin().keys("shop:{#cdc}:*");
        assertThat(names).hasSize(1);
        return names.iterator().next();
    }

    @Test
    void oneNodeReadsAndAnotherTakesOverWithoutWaitingForTheLease() {
        nodes.cdc("binlog.lease", "10m");
        CdiNode first = startReader();
        nodes.start(Nodes.measured(nodes.node(Stamps.class)));
        DATABASE.awaitRead(stamps);
        soon().until(() -> DATABASE.readers().size() == 1);
        assertThat(metric("reading")).isZero();
        assertThat(turns()).isOne();

        Entry changed = product(1);
        Entry other = product(2);
        first.close();
        reprice(1);
        changed.awaitEvicted();
        other.assertKept();
        soon().until(() -> metric("reading") == 1 && metric("rows") >= 1);
    }

    @Test
    void whatChangedWhileNobodyReadIsEvictedByTheSchemaOfItsTime() {
        startReader().close();
        Entry changed = product(1);
        Entry other = product(2);
        DATABASE.execute(
                "FLUSH BINARY LOGS",
                "UPDATE product SET price = 2 WHERE id = 1",
                "FLUSH BINARY LOGS",
                "SET sql_log_bin = 0",
                "ALTER TABLE product MODIFY price INT FIRST");
        changed.assertKept();
        startReader();
        changed.assertEvicted();
        other.assertKept();
    }

    private void assertClearedAfter(Runnable loss) {
        startReader().close();
        Entry mapped = product(99);
        Entry unmapped = new Entry(() -> stamps.deal("eu"));
        loss.run();
        startReader();
        mapped.assertEvicted();
        unmapped.assertKept();

        Entry changed = product(1);
        Entry other = product(2);
        reprice(1);
        changed.awaitEvicted();
        other.assertKept();
    }

    @Test
    void aLostPositionClearsTheMappedCaches() {
        assertClearedAfter(() -> REDIS.admin().del(bookmark()));
    }

    @Test
    void aRecordOfAnotherTypeOrFormatCountsAsLost() {
        assertClearedAfter(() -> REDIS.admin().set(bookmark(), "text"));
        nodes.close();
        stamps = nodes.start(nodes.node(Stamps.class).set("tieredcache.cdc.binlog.uri", ""))
                .bean(Stamps.class);
        assertClearedAfter(() -> REDIS.admin().hset(bookmark(), "position", "2 of a later release"));
    }

    @Test
    void aPurgedPositionClearsTheMappedCaches() {
        assertClearedAfter(() -> {
            DATABASE.execute("FLUSH BINARY LOGS");
            soon().until(() -> {
                DATABASE.execute("PURGE BINARY LOGS TO '"
                        + DATABASE.query("SHOW MASTER STATUS").get(0) + "'");
                return DATABASE.query("SHOW BINARY LOGS").size() == 1;
            });
        });
        assertThat(log.warnings("does not go on from the saved position")).hasSize(1);
    }

    @Test
    void aNewLogWithTheSameFileNameAndOffsetIsNotTakenForTheOld() {
        soon().until(() -> DATABASE.readers().isEmpty());
        DATABASE.execute("RESET MASTER");
        assertClearedAfter(() -> {
            String[] saved = REDIS.admin().hget(bookmark(), "position").split(" ", -1);
            soon().until(() ->
                    DATABASE.readers().isEmpty() && System.currentTimeMillis() > Long.parseLong(saved[2]) + 1000);
            DATABASE.execute("RESET MASTER", "INSERT INTO marker SELECT -seq FROM seq_1_to_1000");
            // An offset at which the new file can be read, too.
            REDIS.admin().hset(bookmark(), "position", String.join(" ", saved[0], saved[1], saved[2], "4", saved[4]));
        });
        assertThat(log.warnings("is no longer the file that it was")).hasSize(1);
    }

    @Test
    void aReleaseWithOtherMappingsReadsForItself() {
        startReader();
        startReader(nodes.node(Stamps.class).set("tieredcache.cdc.cache.deals", "product(*)"));
        DATABASE.awaitRead(stamps);
        Entry deal = new Entry(() -> stamps.deal("eu"));
        reprice(1);
        deal.awaitEvicted();
    }

    @Test
    void anXaTransactionThatWasPreparedBeforeATakeoverIsNotLost() throws SQLException {
        CdiNode first = startReader();
        try (Connection writer = DATABASE.server.connect()) {
            Database.execute(
                    writer, "XA START 'x'", "DELETE FROM product WHERE id = 1", "XA END 'x'", "XA PREPARE 'x'");
            DATABASE.awaitRead(stamps);
            first.close();
            startReader();
            Entry entry = product(1);
            Database.execute(writer, "XA COMMIT 'x'");
            entry.awaitEvicted();
        }
    }

    @Test
    void aRestartOfTheDatabaseIsSurvived() throws SQLException {
        startReader();
        Entry changed = product(1);
        Entry other = product(2);
        DATABASE.server.restart(Database.LOGGING);
        DATABASE.execute("REPLACE INTO product VALUES (1, 11)");
        changed.awaitEvicted();
        other.assertKept();
    }

    @Test
    void aSilentConnectionIsReplacedAndShowsAsLag() {
        try (FaultProxy network = FaultProxy.to(DATABASE.server.port())) {
            nodes.cdc("binlog.uri", "mysql://" + Loopback.HOST + ":" + network.port())
                    .cdc("binlog.lease", "1s");
            startReader(Nodes.measured(nodes.node(Stamps.class)));
            Entry changed = product(1);
            Entry other = product(2);
            network.swallow(Scope.ALL);
            reprice(1);
            soon().until(() -> metric("lag.milliseconds") > 2_000);
            changed.assertKept();

            network.heal();
            changed.awaitEvicted();
            other.assertKept();
            soon().until(() -> metric("lag.milliseconds") < 1_000);
        }
    }

    @Test
    void thePositionWaitsForRedisToAcknowledgeTheEvictions() {
        CdiNode reader = startReader();
        Entry changed = product(1);
        try {
            // It can still save its position, but no longer delete an entry.
            REDIS.admin().aclSetUser("default", "resetkeys", "~shop:{#*", "~shop:{*}:*", "~shop:{markers:*");
            reprice(1);
            soon().until(() ->
                    reader.bean(TieredCaches.class).statistics("products").queuedEvictions() > 0);
            reader.close();
        } finally {
            REDIS.admin().aclSetUser("default", "allkeys");
        }
        assertThat(REDIS.admin().exists("shop:{products:1}")).isTrue();
        startReader();
        assertThat(REDIS.admin().exists("shop:{products:1}")).isFalse();
        changed.awaitEvicted();
    }

    @Test
    void anInsertJoinsTheBloomFilterAndRemovesACachedNull() {
        nodes.cdc("cache.prices", "product(id)").settings.put("tieredcache.cache.prices.bloom-expected-keys", "1000");
        startReader(nodes.node(Stamps.class, Prices.class));
        CdiNode node = nodes.start(Stamps.class, Prices.class);
        Prices prices = node.bean(Prices.class);
        TieredCaches caches = node.bean(TieredCaches.class);
        AtomicLong unknown = new AtomicLong(1_000);
        soon().until(() -> prices.of(unknown.incrementAndGet()).isEmpty()
                && caches.statistics("prices").filtered() > 0);
        DATABASE.execute("DELETE FROM product WHERE id = 2");
        DATABASE.awaitRead(node.bean(Stamps.class));
        assertThat(List.of(prices.of(2), prices.of(2))).allMatch(Optional::isEmpty);
        assertThat(caches.statistics("prices").nullHits()).isPositive();

        DATABASE.execute("INSERT INTO product VALUES (500, 5), (2, 7)");
        DATABASE.awaitRead(node.bean(Stamps.class));
        assertThat(prices.of(500)).contains("5");
        assertThat(prices.of(2)).contains("7");
        long filtered = caches.statistics("prices").filtered();
        assertThat(prices.of(501)).isEmpty();
        assertThat(caches.statistics("prices").filtered()).isEqualTo(filtered + 1);
    }

    @Test
    void withoutRedisEachNodeReadsForItself() {
        nodes.settings.remove("tieredcache.redis.uri");
        List<Stamps> both = List.of(
                nodes.start(Stamps.class).bean(Stamps.class),
                nodes.start(Stamps.class).bean(Stamps.class));
        soon().until(() -> turns() == 2);
        List<Entry> entries =
                both.stream().map(node -> new Entry(() -> node.product(1))).toList();
        reprice(1);
        entries.forEach(Entry::awaitEvicted);
    }

    @Test
    void undeployingLeavesNoThreadOrConnection() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        CdiNode node = startReader();
        assertThat(threadsBesides(before)).anyMatch(name -> name.startsWith("tieredcache-binlog"));
        node.close();
        soon().untilAsserted(() ->
                assertThat(threadsBesides(before)).noneMatch(name -> name.matches("tieredcache-binlog.*|blc-.*")));
        soon().until(() -> DATABASE.readers().isEmpty());
    }

    private static Set<String> threadsBesides(Set<Thread> known) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !known.contains(thread))
                .map(Thread::getName)
                .collect(Collectors.toSet());
    }
}
