package io.tieredcache.cdc.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.cdc.it.Stamps.Listing;
import io.tieredcache.cdc.it.Stamps.Size;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of change in MariaDB evicts, as a node sees it that does not read the log itself. */
class BinlogIT {
    private static RedisServer redis;
    private static Database database;
    private static Nodes nodes;
    private static Stamps stamps;

    @AutoClose
    private final Log log = Log.capture();

    @BeforeAll
    static void start() {
        redis = RedisServer.start();
        database = Database.start();
        nodes = new Nodes(redis);
        stamps = nodes.start(Stamps.class).bean(Stamps.class);
        database.feed(nodes);
        nodes.cdc("cache.products", "test.product(id), sku(product_id)")
                .cdc("cache.names", "product(name), word(spelling)")
                .cdc("cache.variants", "variant(product, size, day, gift)")
                .cdc("cache.listings", "listing(region, page)")
                .cdc("cache.deals", "deal(*)")
                .cdc("tag.brand", "brand(id)")
                .cdc("tag.catalog", "season()")
                .start(Stamps.class);
    }

    @AfterAll
    static void stop() {
        nodes.close();
        database.close();
        redis.close();
    }

    @BeforeEach
    void createProducts() {
        change(
                "CREATE OR REPLACE TABLE product (id BIGINT PRIMARY KEY, name VARCHAR(40), price INT)",
                "INSERT INTO product VALUES (1, 'kettle', 10), (2, 'toaster', 20)");
    }

    private static void change(String... statements) {
        database.execute(statements);
        database.awaitRead(stamps);
    }

    private static Entry product(long id) {
        return new Entry(() -> stamps.product(id));
    }

    private static Entry name(String name) {
        return new Entry(() -> stamps.name(name));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 | UPDATE product SET price = 11 WHERE id = 1",
                "1 | DELETE FROM product WHERE id = 1",
                "3 | INSERT INTO product VALUES (3, NULL, 30)",
                "1 | REPLACE INTO product VALUES (1, 'kettle', 12)"
            })
    void aChangedRowEvictsItsKeyAlone(long id, String sql) {
        Entry changed = product(id);
        Entry other = product(2);
        change(sql);
        changed.assertEvicted();
        other.assertKept();
        assertThat(log.warnings()).isEmpty();
    }

    @Test
    void anUpdateOfTheKeyEvictsTheOldAndTheNew() {
        List<Entry> both = List.of(product(1), product(7), name("kettle"), name("boiler"));
        Entry other = name("toaster");
        change("UPDATE product SET id = 7, name = 'boiler' WHERE id = 1");
        both.forEach(Entry::assertEvicted);
        other.assertKept();
    }

    @Test
    void rollbacksOtherTablesAndOtherDatabasesEvictNothing() {
        Entry entry = product(1);
        change(
                "BEGIN",
                "UPDATE product SET price = 0",
                "ROLLBACK",
                "CREATE OR REPLACE TABLE product_log (id INT, note TEXT COMPRESSED)",
                "INSERT INTO product_log VALUES (1, 'a type that the client cannot decode')",
                "TRUNCATE product_log",
                "ANALYZE TABLE product",
                "FLUSH BINARY LOGS");
        entry.assertKept();

        change("CREATE DATABASE archive", "CREATE TABLE archive.product (id INT, name TEXT)");
        entry = product(1);
        change("INSERT INTO archive.product VALUES (1, 'old')");
        entry.assertKept();
        assertThat(log.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE product",
                "/* by hand */ truncate table `test`.`product`",
                "DROP TABLE product",
                "ALTER TABLE product DROP price",
                "RENAME TABLE product TO retired"
            })
    void aStatementOnAWholeTableClearsItsCaches(String sql) {
        List<Entry> all = List.of(product(1), product(99), name("kettle"));
        Entry unrelated = new Entry(() -> stamps.deal("eu"));
        change(sql);
        all.forEach(Entry::assertEvicted);
        unrelated.assertKept();
    }

    @Test
    void columnsAreFoundAgainAfterASchemaChangeAndALogRotation() {
        change("ALTER TABLE product ADD stock INT FIRST, MODIFY id INT UNSIGNED AFTER price", "FLUSH BINARY LOGS");
        Entry changed = product(4_000_000_000L);
        Entry other = product(2);
        change("INSERT INTO product (stock, name, price, id) VALUES (2, 'mixer', 2, 4000000000)");
        changed.assertEvicted();
        other.assertKept();
    }

    @Test
    void aTableCanEvictAParentATagOrAWholeCache() {
        change(
                "CREATE TABLE sku (code CHAR(4), product_id SMALLINT)",
                "CREATE TABLE brand (id TINYINT)",
                "CREATE TABLE season (id INT)",
                "CREATE TABLE deal (id INT)");
        List<Entry> evicted =
                List.of(product(-5), new Entry(() -> stamps.offer(3)), new Entry(() -> stamps.deal("eu")));
        Entry otherBrand = new Entry(() -> stamps.offer(4));
        change(
                "INSERT INTO sku VALUES ('a', -5)",
                "INSERT INTO brand VALUES (3), (NULL)",
                "INSERT INTO deal VALUES (1)");
        evicted.forEach(Entry::assertEvicted);
        otherBrand.assertKept();

        change("INSERT INTO season VALUES (1)");
        otherBrand.assertEvicted();

        Entry tagged = new Entry(() -> stamps.offer(4));
        change("TRUNCATE brand");
        tagged.assertEvicted();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "BINARY(16) | UNHEX(REPLACE('%s', '-', '')) | 3f2b8c1e-9d4a-4e6f-8a70-5c1d2e3f0000",
                "CHAR(36)   | '%s'                          | 3f2b8c1e-9d4a-4e6f-8a70-5c1d2e3f4a5b",
                "UUID       | '%s'                          | 3f2b8c1e-9d4a-4e6f-8a70-5c1d2e3f4a5b",
                "UUID       | '%s'                          | 6ccd780c-baba-1026-9564-5b8c656024db"
            })
    void keysOfSeveralTypesAreReadFromTheirColumns(String type, String literal, UUID id) {
        change("CREATE OR REPLACE TABLE variant (made YEAR, at TIME(3), shade ENUM('a', 'b'), product " + type
                + ", size ENUM('LARGE', 'SMALL'), day DATE, gift BIT)");
        LocalDate day = LocalDate.of(1969, 12, 31);
        Entry changed = new Entry(() -> stamps.variant(id, Size.SMALL, day, true));
        Entry other = new Entry(() -> stamps.variant(id, Size.LARGE, day, true));
        change("INSERT INTO variant VALUES (2027, '-1:02:03.4', 'a', " + literal.formatted(id) + ", 'SMALL', '" + day
                + "', 1)");
        changed.assertEvicted();
        other.assertKept();
    }

    @Test
    void aRecordIsMadeOfItsColumnsAndNoneOfANullPrimitive() {
        change("CREATE TABLE listing (PAGE DECIMAL(4, 1), Region CHAR(100))");
        Entry changed = new Entry(() -> stamps.listing(new Listing("eu", 2)));
        Entry other = new Entry(() -> stamps.listing(new Listing("eu", 0)));
        change("INSERT INTO listing VALUES (2, 'eu'), (NULL, 'eu')");
        changed.assertEvicted();
        other.assertKept();
    }

    @ParameterizedTest
    @CsvSource({
        "latin1, Café €",
        "utf8mb4, '日本 {a}|b, 😀'",
        "utf8mb4 COLLATE utf8mb4_uca1400_ai_ci, Größe",
        "utf16, 日本 😀"
    })
    void textIsReadInItsColumnsCharacterSet(String characterSet, String text) {
        change("CREATE OR REPLACE TABLE word (picture BLOB, place POINT, kind SET('x'), facts JSON,"
                + " other CHAR(3) CHARACTER SET utf32, spelling VARCHAR(300) CHARACTER SET " + characterSet + ")");
        Entry changed = name(text);
        Entry other = name("other");
        change("INSERT INTO word VALUES ('x', POINT(1, 2), 'x', '{}', 'abc', '" + text + "')");
        changed.assertEvicted();
        other.assertKept();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "spelling VARCHAR(9) CHARACTER SET koi8r | column spelling holds text in the character set koi8r",
                "renamed VARCHAR(9)                      | column spelling is not in the change",
                "spelling TEXT COMPRESSED                | COMPRESSED column"
            })
    void aKeyThatCannotBeReadClearsTheCacheAndSaysWhy(String column, String warning) {
        change("CREATE OR REPLACE TABLE word (" + column + ")");
        Entry any = name("any");
        Entry unrelated = product(1);
        change("INSERT INTO word VALUES ('secret')");
        any.assertEvicted();
        unrelated.assertKept();
        assertThat(log.warnings(warning)).hasSize(1);
        assertThat(log.warnings("secret")).isEmpty();
    }

    @Test
    void aMinimalRowImageEvictsByPrimaryKeyAndClearsOtherwise() {
        Entry changed = product(1);
        Entry other = product(2);
        Entry byName = name("kettle");
        change("SET binlog_row_image = MINIMAL", "UPDATE product SET price = 11 WHERE id = 1");
        changed.assertEvicted();
        other.assertKept();
        byName.assertEvicted();
        assertThat(log.warnings("binlog_row_image=FULL")).hasSize(1);
    }

    @Test
    void aStatementInPlaceOfRowsClearsEvenWhatItDoesNotName() {
        change("CREATE VIEW goods AS SELECT * FROM product");
        Entry entry = product(1);
        change("SET binlog_format = STATEMENT", "UPDATE goods SET price = 11");
        entry.assertEvicted();
        assertThat(log.warnings("binlog_format=ROW")).isNotEmpty();
    }

    @Test
    void compressedEventsClear() {
        Entry entry = product(1);
        database.execute(
                "SET GLOBAL log_bin_compress = ON, GLOBAL log_bin_compress_min_len = 10",
                "UPDATE product SET name = REPEAT('x', 40) WHERE id = 1",
                "SET GLOBAL log_bin_compress = OFF");
        database.awaitRead(stamps);
        entry.assertEvicted();
        assertThat(log.warnings("log_bin_compress=OFF")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMMIT", "ROLLBACK"})
    void anXaTransactionEvictsWhenItCommitsAndNotWhenItIsPrepared(String outcome) throws SQLException {
        Entry changed = product(1);
        Entry other = product(2);
        try (Connection writer = database.server.connect()) {
            Database.execute(
                    writer,
                    "XA START 'a b'",
                    "UPDATE product SET price = 11 WHERE id = 1",
                    "XA END 'a b'",
                    "XA PREPARE 'a b'");
            database.awaitRead(stamps);
            changed.assertKept();
            Database.execute(writer, "XA " + outcome + " 'a b'");
        }
        database.awaitRead(stamps);
        assertThat(changed.isKept()).isEqualTo(outcome.equals("ROLLBACK"));
        other.assertKept();
    }

    @Test
    void anXaTransactionOfOnePhaseEvicts() {
        Entry changed = product(1);
        change("XA START 'c'", "UPDATE product SET price = 11 WHERE id = 1", "XA END 'c'", "XA COMMIT 'c' ONE PHASE");
        changed.assertEvicted();
    }
}
