package io.tieredcache.it.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Narayana;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.awaitility.core.ConditionFactory;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;

/** One Redis, one database, and the nodes that share them. */
final class Site implements AutoCloseable {
    final RedisServer redis = RedisServer.start();
    final Database database = new Database();
    private final List<Store> stores = new ArrayList<>();

    /** Keeps nothing in Caffeine, so it shows what Redis holds. */
    final Store witness = start(node -> node.set("tieredcache.default.local-enabled", false));

    Site() throws SQLException {}

    /** Waits for less than {@code local-ttl} and {@code lock-wait}, so that neither can stand in for an eviction. */
    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(20))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5));
    }

    static String entry(Kind kind, int id) {
        return "shop:{" + kind.cache() + ":" + id + "}";
    }

    Store start() {
        return start(node -> node);
    }

    /** A busy machine must not look like an outage, and the second delete must not hide a stale entry. */
    Store start(UnaryOperator<CdiNode.Builder> changes) {
        CdiNode node = changes.apply(CdiNode.with(Shelf.class, Boundary.class)
                        .weld(Narayana::install)
                        .weld(weld -> weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                                event -> event.addBean().types(Database.class).createWith(context -> database))))
                        .redis(redis.uri(), "shop")
                        .set("tieredcache.cache.signals.local-enabled", true)
                        .set("tieredcache.redis.timeout", "20s")
                        .set("tieredcache.default.local-ttl", "5m")
                        .set("tieredcache.default.lock-timeout", "5m")
                        .set("tieredcache.default.lock-wait", "5m")
                        .set("tieredcache.default.second-evict-delay", 0))
                .start();
        Store store = new Store(node);
        stores.add(store);
        return store;
    }

    /** Returns the id of a new row that these nodes have read. */
    int cachedRow(Kind kind, int amount, Store... readers) {
        int id = database.add(amount);
        for (Store reader : readers) {
            reader.find(kind, id);
        }
        return id;
    }

    /** Leaves the key's backup alone in Redis, as the end of {@code ttl} does. */
    void expire(Kind kind, int id) {
        redis.admin().keys("shop:*" + kind.cache() + ":" + id + "[^0-9]*").stream()
                .filter(name -> name.matches(".*(}|#\\d+)"))
                .forEach(redis.admin()::del);
    }

    /** Returns once all nodes have heard all that was broadcast so far. They hear in order, but not themselves. */
    void awaitBroadcasts() {
        List<Store> listeners = stores.stream().filter(Store::isRunning).toList();
        for (Store sender : listeners.subList(0, 2)) {
            int id = database.unusedId();
            listeners.forEach(listener -> listener.shelf().signal(id, false));
            sender.shelf().resetSignal(id);
            listeners.forEach(listener -> soon().until(() -> listener.shelf().signal(id, true)));
        }
    }

    /** Other nodes learn of a clear from its broadcast; of other writes, Redis tells them. */
    void assertEverywhere(Kind kind, int id, Integer amount, Write write, Store writer, Store... others) {
        assertThat(writer.find(kind, id)).as("on the writing node").isEqualTo(amount);
        if (write == Write.CLEAR) {
            awaitBroadcasts();
        }
        assertEverywhere(kind, id, amount, writer, others);
    }

    /** The writer and Redis must give the amount at once, other nodes soon, and the backup no other. */
    void assertEverywhere(Kind kind, int id, Integer amount, Store writer, Store... others) {
        assertThat(writer.find(kind, id)).as("on the writing node").isEqualTo(amount);
        for (int draw = 0; draw < 16; draw++) {
            assertThat(witness.find(kind, id)).as("in Redis").isEqualTo(amount);
        }
        for (Store other : others) {
            soon().untilAsserted(() ->
                    assertThat(other.find(kind, id)).as("on another node").isEqualTo(amount));
        }
        if (kind == Kind.COPIED) {
            expire(kind, id);
            assertThat(witness.find(kind, id)).as("in the backup").isEqualTo(amount);
        }
    }

    @Override
    public void close() {
        try (redis;
                database) {
            stores.forEach(store -> store.node().close());
        }
    }
}
