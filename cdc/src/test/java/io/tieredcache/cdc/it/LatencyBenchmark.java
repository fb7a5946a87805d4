package io.tieredcache.cdc.it;

import io.tieredcache.fixtures.RedisServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * {@code scripts/bench cdc}: the time from sending an UPDATE that commits itself until each of three nodes gives a new value.
 * The name keeps it out of the tests.
 */
class LatencyBenchmark {
    private static final int WARM_UP = 500;
    private static final int SAMPLES = 1_000;
    private static final Duration SAMPLE_PACE = Duration.ofMillis(5);
    private static final Duration OTHERS_PACE = Duration.ofMillis(1);
    private static final Duration POLL = Duration.ofNanos(100_000);
    private static final Duration LOST = Duration.ofSeconds(20);

    private Database database;
    private List<Stamps> cluster;
    private long id;

    @Test
    void commitToEviction() throws Exception {
        try (RedisServer redis = RedisServer.start();
                Database started = Database.start();
                Nodes nodes = new Nodes(redis)) {
            database = started;
            database.execute(
                    "CREATE TABLE product (id BIGINT PRIMARY KEY, price INT)",
                    "INSERT INTO product SELECT seq, 0 FROM seq_1_to_20000");
            nodes.settings.keySet().retainAll(List.of("tieredcache.namespace", "tieredcache.redis.uri"));
            database.feed(nodes);
            nodes.cdc("cache.products", "product(id)");
            cluster = Stream.generate(() -> nodes.start(Stamps.class).bean(Stamps.class))
                    .limit(3)
                    .toList();
            database.awaitRead(cluster.get(0));
            // What is loaded just after the reader's first clear lives only until the second delete.
            Thread.sleep(1_000);
            sample(WARM_UP);
            String idle = row("no other writes", sample(SAMPLES));
            Files.writeString(
                    Path.of("target/latency.txt"),
                    String.join(
                            "\n",
                            "Commit to eviction on 3 nodes in one JVM, %d commits a row, %d cores; the target is a p99 under 50 ms."
                                    .formatted(SAMPLES, Runtime.getRuntime().availableProcessors()),
                            "",
                            "| Load | p50 ms | p99 ms | Most ms |",
                            "|---|---|---|---|",
                            idle,
                            besideOtherWrites(),
                            ""));
        }
    }

    private String besideOtherWrites() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        FutureTask<Long> others = new FutureTask<>(() -> {
            long began = System.nanoTime();
            long count = 0;
            try (Connection writer = database.server.connect()) {
                while (!done.get()) {
                    reprice(writer, 10_001 + count++ % 10_000);
                    LockSupport.parkNanos(began + count * OTHERS_PACE.toNanos() - System.nanoTime());
                }
            }
            return count * Duration.ofSeconds(1).toNanos() / (System.nanoTime() - began);
        });
        new Thread(others).start();
        long[] nanos;
        try {
            nanos = sample(SAMPLES);
        } finally {
            done.set(true);
        }
        return row(others.get() + " other commits a second", nanos);
    }

    private long[] sample(int count) throws SQLException {
        long[] nanos = new long[count];
        try (Connection writer = database.server.connect()) {
            for (int i = 0; i < count; i++) {
                long key = ++id;
                List<Entry> entries = cluster.stream()
                        .map(node -> new Entry(() -> node.product(key)))
                        .toList();
                long sentAt = System.nanoTime();
                reprice(writer, key);
                for (Entry entry : entries) {
                    while (entry.isKept() && System.nanoTime() - sentAt < LOST.toNanos()) {
                        LockSupport.parkNanos(POLL.toNanos());
                    }
                }
                nanos[i] = System.nanoTime() - sentAt;
                entries.forEach(Entry::assertEvicted);
                LockSupport.parkNanos(sentAt + SAMPLE_PACE.toNanos() - System.nanoTime());
            }
        }
        return nanos;
    }

    private static void reprice(Connection writer, long key) throws SQLException {
        Database.execute(writer, "UPDATE product SET price = price + 1 WHERE id = " + key);
    }

    private static String row(String load, long[] nanos) {
        Arrays.sort(nanos);
        return String.format(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %.1f |",
                load,
                nanos[nanos.length / 2] / 1e6,
                nanos[nanos.length * 99 / 100] / 1e6,
                nanos[nanos.length - 1] / 1e6);
    }
}
