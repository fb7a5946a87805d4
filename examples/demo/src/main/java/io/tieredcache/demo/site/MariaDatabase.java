package io.tieredcache.demo.site;

import io.tieredcache.fixtures.MariaDb;
import io.tieredcache.fixtures.ServerSetup;
import java.sql.SQLException;
import java.time.Duration;

/** A MariaDB server of the shop's own. */
public final class MariaDatabase extends ShopDatabase {
    private final MariaDb server;

    private MariaDatabase(MariaDb server) throws SQLException {
        super(server.connect());
        this.server = server;
    }

    public static MariaDatabase start() throws SQLException {
        MariaDatabase database = new MariaDatabase(MariaDb.start());
        database.fill();
        database.execute("ANALYZE TABLE brand, product, price, sku, stock, review, order_line");
        return database;
    }

    @Override
    public long queries() {
        return status("Com_select");
    }

    /** Returns how many of the nodes' statements run at this moment. */
    public long running() {
        return status("Threads_running") - 1;
    }

    public Duration cpuTime() {
        return server.cpuTime();
    }

    /** Makes each load of a description hold its connection that much longer, by a view that sleeps in place of a table. */
    public void slowDown(Duration latency) {
        execute("RENAME TABLE brand TO brand_rows");
        execute("CREATE ALGORITHM = TEMPTABLE SQL SECURITY INVOKER VIEW brand AS SELECT brand_rows.* FROM brand_rows,"
                + " (SELECT SLEEP(" + latency.toMillis() / 1000.0 + ") AS slept LIMIT 1) pause WHERE slept = 0");
    }

    /** Undoes {@link #slowDown}. No query may run meanwhile. */
    public void speedUp() {
        execute("DROP VIEW brand");
        execute("RENAME TABLE brand_rows TO brand");
    }

    @Override
    void bindTo(ServerSetup setup) {
        setup.dataSource(server);
    }

    @Override
    public String toString() {
        return "MariaDB " + value("SHOW VARIABLES LIKE 'version'").replaceFirst("-.*", "");
    }

    private long status(String name) {
        return Long.parseLong(value("SHOW GLOBAL STATUS LIKE '" + name + "'"));
    }
}
