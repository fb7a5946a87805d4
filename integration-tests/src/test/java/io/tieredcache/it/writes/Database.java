package io.tieredcache.it.writes;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionFactoryConfiguration.TransactionIsolation;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.tieredcache.fixtures.MariaDb;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Narayana;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Prices in MariaDB at REPEATABLE READ, through a pool that joins JTA transactions. It counts each row's loads. */
public class Database implements AutoCloseable {
    private final MariaDb server = MariaDb.start();
    private final AgroalDataSource pool;
    private final AtomicInteger ids = new AtomicInteger();
    private final Map<Integer, Integer> loads = new ConcurrentHashMap<>();
    private final Map<Integer, Gate> gates = new ConcurrentHashMap<>();

    Database() throws SQLException {
        pool = AgroalDataSource.from(new AgroalDataSourceConfigurationSupplier()
                .connectionPoolConfiguration(connections -> connections
                        .maxSize(16)
                        .transactionIntegration(
                                new NarayanaTransactionIntegration(Narayana.manager(), Narayana.registry()))
                        .connectionFactoryConfiguration(factory -> factory.jdbcUrl(server.jdbcUrl())
                                .jdbcTransactionIsolation(TransactionIsolation.REPEATABLE_READ))));
        run("CREATE TABLE price (id INT PRIMARY KEY, amount INT, revision INT NOT NULL DEFAULT 0) ENGINE=InnoDB");
    }

    DataSource pool() {
        return pool;
    }

    int unusedId() {
        return ids.incrementAndGet();
    }

    /** Returns the id of a new row. */
    int add(int amount) {
        int id = unusedId();
        write(id, amount);
        return id;
    }

    /** Returns the amount. */
    Integer write(int id, Integer amount) {
        run("INSERT INTO price (id, amount) VALUES (?, ?) ON DUPLICATE KEY UPDATE amount = VALUES(amount)", id, amount);
        return amount;
    }

    /** A read that is not counted. A transaction's first one fixes its snapshot. */
    Integer select(int id) {
        return run("SELECT amount FROM price WHERE id = ?", id);
    }

    Integer load(int id) {
        loads.merge(id, 1, Integer::sum);
        Integer amount = select(id);
        Gate gate = gates.remove(id);
        if (gate != null) {
            gate.pass();
        }
        return amount;
    }

    int loads(int id) {
        return loads.getOrDefault(id, 0);
    }

    /** Makes the row's next load stop at a gate, with the value in hand. */
    Gate holdNextLoad(int id) {
        Gate gate = new Gate();
        gates.put(id, gate);
        return gate;
    }

    @Override
    public void close() {
        try (server) {
            pool.close();
        }
    }

    private Integer run(String sql, Integer... arguments) {
        try (Connection connection = pool.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            if (!statement.execute()) {
                return null;
            }
            try (ResultSet rows = statement.getResultSet()) {
                return rows.next() ? rows.getObject(1, Integer.class) : null;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
