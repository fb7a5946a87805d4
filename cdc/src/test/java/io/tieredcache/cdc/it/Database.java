package io.tieredcache.cdc.it;

import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.MariaDb;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A MariaDB that is written with plain SQL, behind the caches' back. */
final class Database implements AutoCloseable {
    static final String[] LOGGING = {"--log-bin=binlog", "--binlog-format=ROW", "--binlog-row-metadata=FULL"};

    final MariaDb server;
    private final AtomicInteger markers = new AtomicInteger();

    Database(MariaDb server) {
        this.server = server;
        execute("CREATE TABLE marker (id INT PRIMARY KEY)");
    }

    static Database start() {
        return new Database(MariaDb.start(LOGGING));
    }

    /** Has later nodes read the binlog. */
    void feed(Nodes nodes) {
        nodes.cdc("binlog.uri", "mariadb://" + Loopback.HOST + ":" + server.port())
                .cdc("binlog.username", "test")
                .cdc("cache.markers", "marker(id)");
    }

    /** Returns once all that has been committed is evicted from that node. */
    void awaitRead(Stamps stamps) {
        // The first may share a batch with earlier changes, or be evicted by the clear of a new reader.
        for (int i = 0; i < 2; i++) {
            int id = markers.incrementAndGet();
            // A load that a clear overtakes is not cached, which would pass for the marker's eviction.
            Object cached = Nodes.soon().until(() -> stamps.marker(id), first -> first.equals(stamps.marker(id)));
            execute("INSERT INTO marker VALUES (" + id + ")");
            Nodes.soon().until(() -> !stamps.marker(id).equals(cached));
        }
    }

    /** Runs them in one session. */
    void execute(String... statements) {
        try (Connection connection = server.connect()) {
            execute(connection, statements);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** The first column. */
    List<String> query(String sql) {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    List<String> readers() {
        return query("SELECT id FROM information_schema.processlist WHERE command = 'Binlog Dump'");
    }

    @Override
    public void close() {
        server.close();
    }
}
