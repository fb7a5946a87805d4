package io.tieredcache.cdc.it;

import static io.tieredcache.cdc.it.Nodes.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.Certificates;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.MariaDb;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.support.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Logins, privileges, TLS and the server's own settings. */
class ServerSettingsIT {
    private static final String PASSWORD = "p@ss word";

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start();

    @AutoClose
    private static final Certificates CERTIFICATES = Certificates.create();

    private static final Certificates.Identity IDENTITY = CERTIFICATES.issue(Loopback.HOST);

    @AutoClose
    private static final Database DATABASE = new Database(MariaDb.startWithAccounts(withTls(IDENTITY)));

    @AutoClose
    private final Nodes nodes = new Nodes(REDIS);

    @AutoClose
    private final Log log = Log.capture();

    private static String[] withTls(Certificates.Identity identity) {
        return Stream.concat(
                        Stream.of(Database.LOGGING),
                        Stream.of("--ssl-cert=" + identity.certificate(), "--ssl-key=" + identity.key()))
                .toArray(String[]::new);
    }

    @BeforeEach
    void createUser() {
        DATABASE.execute("CREATE OR REPLACE USER cache IDENTIFIED BY '" + PASSWORD + "'");
        DATABASE.feed(nodes);
        nodes.cdc("binlog.username", "cache").cdc("binlog.password", PASSWORD);
    }

    private void grantAsTheManualSays() {
        DATABASE.execute("GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO cache");
    }

    private void awaitWarning(String... texts) {
        soon().untilAsserted(() ->
                assertThat(log.warnings()).anySatisfy(line -> assertThat(line).contains(texts)));
    }

    @Test
    void eachMissingPrivilegeIsNamedAndReadingBeginsOnceItIsGranted() {
        Stamps stamps = nodes.start(Stamps.class).bean(Stamps.class);
        awaitWarning("BINLOG MONITOR", "GRANT REPLICATION SLAVE, REPLICATION CLIENT");
        log.clear();
        DATABASE.execute("GRANT REPLICATION CLIENT ON *.* TO cache");
        awaitWarning("Access denied", "GRANT REPLICATION SLAVE");
        grantAsTheManualSays();
        DATABASE.awaitRead(stamps);
    }

    @Test
    void aWrongPasswordIsNamedButNotShown() {
        nodes.cdc("binlog.password", "hunter2").start(Stamps.class);
        awaitWarning("Access denied", "tieredcache.cdc.binlog.username");
        assertThat(log.lines()).noneMatch(line -> line.contains("hunter2"));
    }

    @Test
    void theServersDefaultsAreNamedAndStillLoseNoChange() {
        grantAsTheManualSays();
        DATABASE.execute(
                "CREATE TABLE product (id INT)",
                "SET GLOBAL binlog_format = MIXED, GLOBAL binlog_row_metadata = NO_LOG");
        try {
            Stamps stamps = nodes.cdc("cache.products", "product(id)")
                    .start(Stamps.class)
                    .bean(Stamps.class);
            awaitWarning("binlog_format=MIXED", "set binlog_format=ROW");
            awaitWarning("binlog_row_metadata=NO_LOG", "set binlog_row_metadata=FULL");
            for (String format : new String[] {"MIXED", "ROW"}) {
                DATABASE.awaitRead(stamps);
                Entry entry = new Entry(() -> stamps.product(1));
                DATABASE.execute("SET binlog_format = " + format, "INSERT INTO product VALUES (1)");
                entry.awaitEvicted();
            }
        } finally {
            DATABASE.execute("SET GLOBAL binlog_format = ROW, GLOBAL binlog_row_metadata = FULL");
        }
    }

    @Test
    void aServerWithoutABinlogIsNamed() {
        try (Database plain = new Database(MariaDb.start())) {
            plain.feed(nodes);
            nodes.start(Stamps.class);
            awaitWarning("log_bin");
        }
    }

    @Test
    void tlsChecksTheAuthorityAndTheHost() {
        grantAsTheManualSays();
        DATABASE.execute("ALTER USER cache REQUIRE SSL");
        nodes.cdc("binlog.tls.enabled", " True ").start(Stamps.class);
        awaitWarning("certification path", "tls.trust-store");
        nodes.close();

        nodes.cdc("binlog.tls.trust-store", CERTIFICATES.trustStore())
                .cdc("binlog.tls.trust-store-password", Certificates.TRUST_STORE_PASSWORD);
        DATABASE.awaitRead(nodes.start(Stamps.class).bean(Stamps.class));
        nodes.close();

        nodes.cdc("binlog.uri", "mysql://localhost:" + DATABASE.server.port()).start(Stamps.class);
        awaitWarning("localhost", "names the host");
    }

    @Test
    void theManualsAclForRedisIsEnough() throws IOException {
        grantAsTheManualSays();
        String rules = Files.readAllLines(Path.of("../docs/redis.md")).stream()
                .filter(line -> line.startsWith("| Every server"))
                .findFirst()
                .orElseThrow()
                .split("`", -1)[1];
        REDIS.admin().aclSetUser("shop", ("reset on >secret " + rules).split(" ", -1));
        nodes.settings.put("tieredcache.redis.username", "shop");
        nodes.settings.put("tieredcache.redis.password", "secret");
        DATABASE.awaitRead(nodes.start(Stamps.class).bean(Stamps.class));
        soon().until(() -> log.lines().stream().anyMatch(line -> line.contains("This node reads")));
        assertThat(REDIS.admin().aclLog()).isEmpty();
    }
}
