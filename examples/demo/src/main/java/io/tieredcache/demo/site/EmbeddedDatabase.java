package io.tieredcache.demo.site;

import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.ServerSetup;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.tools.Server;

/** H2 in this JVM's memory, which the nodes reach over TCP. */
public final class EmbeddedDatabase extends ShopDatabase {
    private static final String USER = "shop";

    private final String password;
    private final Server server;

    private EmbeddedDatabase(String password) throws SQLException {
        super(DriverManager.getConnection("jdbc:h2:mem:shop;QUERY_STATISTICS_MAX_ENTRIES=10000", USER, password));
        this.password = password;
        server = Server.createTcpServer("-tcpPort", Integer.toString(Loopback.freePort()), "-tcpDaemon")
                .start();
    }

    public static EmbeddedDatabase start() throws SQLException {
        // Without it H2 listens on all addresses.
        System.setProperty("h2.bindAddress", Loopback.HOST);
        EmbeddedDatabase database = new EmbeddedDatabase(UUID.randomUUID().toString());
        database.fill();
        database.execute("ANALYZE");
        database.execute("SET QUERY_STATISTICS TRUE");
        return database;
    }

    @Override
    public long queries() {
        // Each query of the shop names a product; this one and the driver's own name the information schema or no
        // table.
        return Long.parseLong(value("""
                SELECT COALESCE(SUM(execution_count), 0) FROM information_schema.query_statistics
                WHERE sql_statement ILIKE 'SELECT %product%' AND sql_statement NOT ILIKE '%information_schema%'"""));
    }

    @Override
    void bindTo(ServerSetup setup) {
        setup.dataSource("jdbc:h2:tcp://" + Loopback.HOST + ":" + server.getPort() + "/mem:shop", USER, password);
    }

    @Override
    public String toString() {
        return "H2";
    }
}
