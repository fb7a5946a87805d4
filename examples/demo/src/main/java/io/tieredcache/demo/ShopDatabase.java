package io.tieredcache.demo;

import io.tieredcache.fixtures.Loopback;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import org.h2.tools.Server;

/** The in-memory H2 database that both nodes share. It counts their queries itself, so the demo need not trust the cache. */
final class ShopDatabase {
    /** Liberty's configuration for it, filled from {@link #connectionProperties()}. */
    static final String DATA_SOURCE = """
            <dataSource id="DefaultDataSource" type="javax.sql.ConnectionPoolDataSource">
              <jdbcDriver javax.sql.ConnectionPoolDataSource="org.h2.jdbcx.JdbcDataSource">
                <library><file name="${database.driver}"/></library>
              </jdbcDriver>
              <properties URL="${database.url}" user="shop" password="${database.password}"/>
            </dataSource>
            """;

    private final String password = UUID.randomUUID().toString();
    private final Connection connection;
    private final Server server;

    ShopDatabase() throws SQLException {
        // Without it H2 listens on all addresses.
        System.setProperty("h2.bindAddress", Loopback.HOST);
        connection = DriverManager.getConnection("jdbc:h2:mem:shop;QUERY_STATISTICS=TRUE", "shop", password);
        server = Server.createTcpServer("-tcpPort", Integer.toString(Loopback.freePort()), "-tcpDaemon")
                .start();
    }

    void fill(Path script) throws SQLException {
        try (PreparedStatement run = connection.prepareStatement("RUNSCRIPT FROM ?")) {
            run.setString(1, script.toString());
            run.execute();
        }
    }

    Map<String, String> connectionProperties() {
        URI driver = URI.create(
                Server.class.getProtectionDomain().getCodeSource().getLocation().toString());
        return Map.of(
                "database.driver",
                Path.of(driver).toString(),
                "database.url",
                "jdbc:h2:tcp://" + Loopback.HOST + ":" + server.getPort() + "/mem:shop",
                "database.password",
                password);
    }

    long products() {
        return number("SELECT COUNT(*) FROM product");
    }

    /** Counts the runs of {@code Catalog.find}'s query, the only one that fetches variants with a join. */
    long productQueries() {
        return queriesLike("SELECT %VARIANT%JOIN%");
    }

    /** Counts the runs of {@code Catalog.bestSellers}' query. */
    long bestSellerQueries() {
        return queriesLike("SELECT %GROUP BY%");
    }

    private long queriesLike(String pattern) {
        return number(
                "SELECT SUM(execution_count) FROM information_schema.query_statistics WHERE sql_statement ILIKE ?",
                pattern);
    }

    private long number(String sql, String... parameters) {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                query.setString(i + 1, parameters[i]);
            }
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return row.getLong(1);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
