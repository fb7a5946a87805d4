package io.tieredcache.cdc.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCache;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.FaultProxy.Scope;
import io.tieredcache.fixtures.JavaProcess;
import io.tieredcache.fixtures.RedisServer;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Large transactions, read by a node in a JVM of its own. */
class LargeUpdateIT {
    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private static final Database DATABASE = Database.start();

    @AutoClose
    private final Nodes nodes = new Nodes(REDIS);

    private final CdiNode node = nodes.start(Stamps.class, Versions.class);
    private final Stamps stamps = node.bean(Stamps.class);
    private final Versions versions = node.bean(Versions.class);

    @ApplicationScoped
    static class Versions {
        @Inject
        @CacheName("versions")
        TieredCache<Long, Integer> cache;

        /** Loads the given version for the keys that are not cached. */
        Collection<Integer> read(List<Long> ids, int version) {
            return cache.getAll(ids, missing -> missing.stream().collect(Collectors.toMap(id -> id, id -> version)))
                    .values();
        }
    }

    public static final class Reader {
        public static void main(String[] settings) throws InterruptedException {
            Nodes.fromArguments(settings, Stamps.class, Versions.class).start();
            new CountDownLatch(1).await();
        }

        private Reader() {}
    }

    private JavaProcess startReader(String redisUri) {
        DATABASE.feed(nodes);
        nodes.cdc("cache.versions", "product(id)");
        return new JavaProcess(
                Reader.class,
                List.of("-Xmx32m", "-XX:+ExitOnOutOfMemoryError"),
                nodes.arguments("tieredcache.redis.uri=" + redisUri));
    }

    private static void createProducts(int count, int bytesEach) {
        DATABASE.execute(
                "SET sql_log_bin = 0",
                "CREATE OR REPLACE TABLE product (id BIGINT PRIMARY KEY, price INT, description TEXT)",
                "INSERT INTO product SELECT seq, 1, REPEAT('x', %d) FROM seq_1_to_%d".formatted(bytesEach, count));
    }

    @Test
    void anUpdateOfMoreBytesThanTheHeapEvictsRowByRow() {
        createProducts(100_000, 300);
        try (JavaProcess reader = startReader(REDIS.uri())) {
            reader.awaitOutput("This node reads");
            DATABASE.awaitRead(stamps);
            List<Long> sample =
                    LongStream.rangeClosed(1, 2_000).map(i -> i * 50).boxed().toList();
            versions.read(sample, 1);
            versions.read(List.of(0L), 1);
            assertThat(versions.read(sample, 2)).containsOnly(1);

            DATABASE.execute("UPDATE product SET price = 2");
            DATABASE.awaitRead(stamps);
            assertThat(versions.read(sample, 2)).hasSize(2_000).containsOnly(2);
            assertThat(versions.read(List.of(0L), 2))
                    .as("an entry of no such row")
                    .containsOnly(1);
            assertThat(reader.isAlive()).as(reader.output()).isTrue();
        }
    }

    @Test
    void aReaderThatIsKilledInTheMiddleLosesNoEviction() {
        createProducts(20_000, 0);
        nodes.cdc("binlog.lease", "2s");
        try (FaultProxy network = FaultProxy.to(REDIS.port());
                JavaProcess reader = startReader(network.uri())) {
            reader.awaitOutput("This node reads");
            DATABASE.awaitRead(stamps);
            List<Long> all = LongStream.rangeClosed(1, 20_000).boxed().toList();
            versions.read(all, 1);
            versions.read(List.of(0L), 1);

            FaultProxy.Hold halfway = network.holdRequests(Scope.ALL, "{versions:10000}");
            DATABASE.execute("UPDATE product SET price = 2");
            halfway.awaitHeld();
            reader.kill();
            network.refuse(Scope.ALL);
            assertThat(REDIS.admin().exists("shop:{versions:1}")).isFalse();
            assertThat(REDIS.admin().exists("shop:{versions:20000}")).isTrue();

            nodes.start(Stamps.class, Versions.class);
            DATABASE.awaitRead(stamps);
            assertThat(versions.read(all, 2)).hasSize(20_000).containsOnly(2);
            assertThat(versions.read(List.of(0L), 2))
                    .as("an entry of no such row")
                    .containsOnly(1);
        }
    }
}
