package io.tieredcache.demo.site;

import io.tieredcache.fixtures.ServerSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The database that the nodes share. It counts their queries itself, so nothing rests on the cache's word. */
public abstract sealed class ShopDatabase permits EmbeddedDatabase, MariaDatabase {
    public static final int PRODUCTS = 10_000;
    /** What one load of the cache {@code products} takes. An unknown id takes one. */
    public static final int QUERIES_PER_DESCRIPTION = 2;

    private final Connection connection;

    ShopDatabase(Connection connection) {
        this.connection = connection;
    }

    /** Returns how many SELECT statements the nodes have run. */
    public abstract long queries();

    abstract void bindTo(ServerSetup setup);

    final void fill() {
        try {
            String script = Files.readString(Path.of("examples/shop/src/main/sql/shop.sql"));
            for (String statement : script.strip().split(";\\s*", -1)) {
                if (!statement.isEmpty()) {
                    execute(statement);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public final synchronized void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the last column of the first row. */
    final synchronized String value(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getString(row.getMetaData().getColumnCount());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
