package io.tieredcache.cdc.it;

import static io.tieredcache.cdc.it.Nodes.soon;
import static io.tieredcache.cdc.it.Samples.canal;
import static io.tieredcache.cdc.it.Samples.debezium;
import static io.tieredcache.cdc.it.Samples.withSchema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.JavaProcess;
import io.tieredcache.fixtures.MariaDb;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Narayana;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.transaction.Transactional;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import javax.sql.XAConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mariadb.jdbc.MariaDbDataSource;

/** Messages through a real broker, and the durable evictions that a writer's transaction sends there. */
class QueueIT {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private final Log log = Log.capture();

    private final Nodes nodes = new Nodes(REDIS).cdc("cache.products", "product(id)");
    private Broker broker;
    private AutoCloseable jndi;
    private JMSContext listener;

    @ApplicationScoped
    static class Writer {
        @Transactional
        public void inTransaction(Runnable work) {
            work.run();
        }

        @TieredPut(name = "names")
        public UUID rename(String name) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "prices", key = "id")
        public int price(String url, long id) throws SQLException {
            try (Connection connection = DriverManager.getConnection(url);
                    ResultSet row =
                            connection.createStatement().executeQuery("SELECT price FROM product WHERE id = " + id)) {
                row.next();
                return row.getInt(1);
            }
        }

        @Transactional
        @TieredEvict(name = "prices", key = "id")
        public void reprice(String url, long id) throws Exception {
            XAConnection connection = new MariaDbDataSource(url).getXAConnection();
            Narayana.manager().getTransaction().enlistResource(connection.getXAResource());
            Database.execute(connection.getConnection(), "UPDATE product SET price = 20 WHERE id = " + id);
        }

        /** Takes the settings, and the broker's and the database's URL as system properties. */
        public static void main(String[] settings) throws Exception {
            Jndi.bind(System.getProperty("broker"));
            CdiNode node = Nodes.fromArguments(settings, Stamps.class, Writer.class)
                    .weld(Narayana::install)
                    .start();
            node.bean(Writer.class).reprice(System.getProperty("database"), 1);
        }
    }

    @BeforeEach
    void start(@TempDir Path directory) throws Exception {
        broker = new Broker(directory);
        jndi = Jndi.bind(broker.url);
    }

    @AfterEach
    void stop() throws Exception {
        if (listener != null) {
            listener.close();
        }
        nodes.close();
        jndi.close();
        broker.close();
    }

    private CdiNode startNode() {
        return nodes.start(nodes.node(Stamps.class, Writer.class).weld(Narayana::install));
    }

    private void listenOn(CdiNode node) {
        listener = broker.listen(node.bean(ChangeEvents.class));
    }

    private static Message bytes(JMSContext context, byte[] body) {
        try {
            BytesMessage message = context.createBytesMessage();
            message.writeBytes(body);
            return message;
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void badMessagesAreRefusedOnceAndBlockNothing() {
        nodes.cdc("messages.max-size", "16KB");
        CdiNode node = startNode();
        Stamps stamps = node.bean(Stamps.class);
        listenOn(node);
        broker.send(context -> bytes(context, new byte[50_000]));
        broker.awaitEmpty();
        List<Entry> changed = List.of(new Entry(() -> stamps.product(1)), new Entry(() -> stamps.product(2)));
        Entry other = new Entry(() -> stamps.product(3));

        broker.send("{\"type\":");
        broker.send(context -> context.createObjectMessage("never deserialized"));
        broker.send(JMSContext::createMessage);
        broker.send(context -> bytes(context, new byte[0]));
        broker.send(canal("DELETE", "product", "[{'id':'1'}]", "null"));
        broker.send(context -> bytes(
                context,
                withSchema(debezium("d", "product", "{'id':2}", "null")).getBytes(UTF_8)));
        broker.awaitEmpty();

        changed.forEach(Entry::assertEvicted);
        other.assertKept();
        assertThat(broker.deliveries).hasSize(7).containsOnly(1);
        assertThat(log.warnings("Refused a change message"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("larger than 16384 bytes"),
                        line -> assertThat(line).contains("not JSON"),
                        line -> assertThat(line).contains("neither a TextMessage nor a BytesMessage"));
    }

    @Test
    void aMessageStaysInTheQueueUntilRedisHasItsEviction() {
        Stamps stamps = startNode().bean(Stamps.class);
        Entry entry = new Entry(() -> stamps.product(1));
        try (FaultProxy network = FaultProxy.to(REDIS.port())) {
            CdiNode cutOff = nodes.start(nodes.node(Stamps.class)
                    .set("tieredcache.redis.uri", network.uri())
                    .set("tieredcache.cdc.messages.wait", "0"));
            network.refuse(Scope.ALL);
            listenOn(cutOff);
            broker.send(canal("DELETE", "product", "[{'id':'1'}]", "null"));
            soon().until(() -> broker.deliveries.contains(3));
            listener.close();
            cutOff.close();
        }
        entry.assertKept();
        assertThat(broker.messages()).isOne();

        listenOn(startNode());
        broker.awaitEmpty();
        assertThat(REDIS.admin().exists("shop:{products:1}")).isFalse();
        entry.awaitEvicted();
    }

    @Test
    void aShortOutageCostsNoRedelivery() {
        try (FaultProxy network = FaultProxy.to(REDIS.port())) {
            nodes.cdc("messages.wait", "5m").settings.put("tieredcache.redis.uri", network.uri());
            CdiNode node = startNode();
            node.bean(Stamps.class).product(1);
            listenOn(node);
            network.refuse(Scope.ALL);
            broker.send(canal("DELETE", "product", "[{'id':'1'}]", "null"));
            soon().until(() ->
                    node.bean(TieredCaches.class).statistics("products").queuedEvictions() > 0);
            assertThat(broker.messages()).isOne();
            network.heal();
            broker.awaitEmpty();
            assertThat(REDIS.admin().exists("shop:{products:1}")).isFalse();
            assertThat(broker.deliveries).containsExactly(1);
        }
    }

    @Test
    void aWriterThatIsKilledBetweenCommitAndEvictionLeavesNoStaleEntry() throws Exception {
        CdiNode node = startNode();
        Writer reader = node.bean(Writer.class);
        try (Database database = new Database(MariaDb.start());
                FaultProxy network = FaultProxy.to(REDIS.port())) {
            String url = database.server.jdbcUrl();
            database.execute(
                    "CREATE TABLE product (id BIGINT PRIMARY KEY, price INT)", "INSERT INTO product VALUES (1, 10)");
            assertThat(reader.price(url, 1)).isEqualTo(10);

            FaultProxy.Hold eviction = network.holdRequests(Scope.ALL, "{prices:1}_evicted");
            try (JavaProcess writer = new JavaProcess(
                    Writer.class,
                    List.of("-Dbroker=" + broker.url, "-Ddatabase=" + url),
                    nodes.arguments(
                            "tieredcache.redis.uri=" + network.uri(), "tieredcache.cdc.durable.queue=" + Jndi.QUEUE))) {
                eviction.awaitHeld();
                writer.kill();
            }
            network.refuse(Scope.ALL);
            assertThat(database.query("SELECT price FROM product")).containsExactly("20");
            assertThat(reader.price(url, 1)).isEqualTo(10);

            listenOn(node);
            soon().until(() -> reader.price(url, 1) == 20);
        }
    }

    @Test
    void keysPutsTagsAndClearsAreSentOnceEachAndOnlyOnCommit() {
        nodes.cdc("durable.queue", Jndi.QUEUE);
        CdiNode node = startNode();
        Writer writer = node.bean(Writer.class);
        TieredCaches caches = node.bean(TieredCaches.class);
        Runnable work = () -> {
            caches.evict("products", 1L);
            caches.evict("products", 1L);
            writer.rename("a \"name\", 語");
            caches.evictTag("brand", 3);
            caches.clear("deals");
            caches.evict("deals", "eu");
            assertThat(broker.messages()).isZero();
        };
        assertThatThrownBy(() -> writer.inTransaction(() -> {
                    work.run();
                    throw new IllegalStateException("rolled back");
                }))
                .hasMessage("rolled back");
        writer.inTransaction(work);
        soon().until(() -> broker.messages() == 4);

        Stamps stamps = node.bean(Stamps.class);
        List<Entry> written = List.of(
                new Entry(() -> stamps.product(1)),
                new Entry(() -> stamps.name("a \"name\", 語")),
                new Entry(() -> stamps.offer(3)),
                new Entry(() -> stamps.deal("us")));
        List<Entry> others = List.of(
                new Entry(() -> stamps.product(2)),
                new Entry(() -> stamps.name("a")),
                new Entry(() -> stamps.offer(4)));
        listenOn(node);
        broker.awaitEmpty();
        written.forEach(Entry::assertEvicted);
        others.forEach(Entry::assertKept);
        assertThat(broker.deliveries).hasSize(4);
    }

    @Test
    void aTransactionWhoseEvictionCannotBeSentDoesNotCommit() throws Exception {
        broker.close();
        nodes.cdc("durable.queue", Jndi.QUEUE);
        CdiNode node = startNode();
        Entry entry = new Entry(() -> node.bean(Stamps.class).product(1));
        assertThatThrownBy(() -> node.bean(Writer.class)
                        .inTransaction(() -> node.bean(TieredCaches.class).evict("products", 1L)))
                .hasStackTraceContaining("RollbackException")
                .hasStackTraceContaining("An eviction could not be sent to jms/evictions");
        entry.assertKept();
    }

    @Test
    void aQueueThatTheServerLacksFailsTheStart() {
        nodes.cdc("durable.queue", "jms/mistyped");
        assertThatThrownBy(this::startNode)
                .hasStackTraceContaining(
                        "tieredcache.cdc.durable.queue: the server has no jakarta.jms.Destination with the JNDI name jms/mistyped");
    }
}
