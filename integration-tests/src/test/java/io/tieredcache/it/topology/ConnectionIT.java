package io.tieredcache.it.topology;

import static io.tieredcache.it.faults.Shop.FIRST_PRICE;
import static io.tieredcache.it.faults.Shop.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import io.tieredcache.fixtures.Certificates;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.faults.Shop;
import io.tieredcache.it.support.Log;
import java.net.URLEncoder;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** TLS, passwords, database numbers, and what the log says when they are wrong. */
class ConnectionIT {
    private static final String PASSWORD = "p@ss:w/rd%";

    @AutoClose
    private static final Certificates AUTHORITY = Certificates.create();

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start("--requirepass", PASSWORD);

    @AutoClose
    private final Log log = Log.capture();

    @Test
    void tlsWorksWithATrustStore() {
        try (RedisServer redis = RedisServer.startTls(AUTHORITY.issue(Loopback.HOST))) {
            assertWorks(trusting(AUTHORITY, redis));
        }
    }

    @Test
    void tlsWorksOnACluster() {
        try (RedisServer redis = RedisServer.startTls(
                AUTHORITY.issue(Loopback.HOST),
                "--cluster-enabled",
                "yes",
                "--tls-cluster",
                "yes",
                "--cluster-port",
                Integer.toString(Loopback.freePort()))) {
            redis.admin().clusterAddSlotsRange(0, RedisCluster.SLOTS - 1);
            eventually().until(() -> redis.admin().clusterInfo().contains("cluster_state:ok"));

            assertWorks(trusting(AUTHORITY, redis).redis("mode", "cluster"));
        }
    }

    @Test
    void tlsWorksThroughASentinel() {
        Certificates.Identity identity = AUTHORITY.issue(Loopback.HOST);
        try (RedisServer redis = RedisServer.startTls(identity);
                RedisServer sentinel = RedisSentinels.startTlsSentinel(identity, redis)) {
            assertWorks(trusting(AUTHORITY, sentinel)
                    .redis("mode", "sentinel")
                    .redis("sentinel.primary", RedisSentinels.PRIMARY_NAME));
        }
    }

    @Test
    void aCertificateForAnotherHostIsRefused() {
        try (RedisServer redis = RedisServer.startTls(AUTHORITY.issue("other.example"))) {
            assertThat(complaintOf(trusting(AUTHORITY, redis))).contains("No subject alternative names matching");
            assertThat(redis.admin().dbSize()).isZero();
        }
    }

    @Test
    void aCertificateFromAnotherAuthorityIsRefused() {
        try (Certificates stranger = Certificates.create();
                RedisServer redis = RedisServer.startTls(stranger.issue(Loopback.HOST))) {
            assertThat(complaintOf(trusting(AUTHORITY, redis))).contains("PKIX path");
            assertThat(complaintOf(new Shop(redis.uri()))).contains("PKIX path");
            assertThat(redis.admin().dbSize()).isZero();
        }
    }

    @Test
    void aServerThatAsksForAClientCertificateGetsTheKeyStores() {
        try (RedisServer redis = RedisServer.startTls(AUTHORITY.issue(Loopback.HOST), "--tls-auth-clients", "yes")) {
            assertThat(complaintOf(trusting(AUTHORITY, redis))).contains(redis.address() + " can't be used");
            assertThat(redis.admin().dbSize()).isZero();

            assertWorks(trusting(AUTHORITY, redis)
                    .redis("tls.key-store", AUTHORITY.issueKeyStore())
                    .redis("tls.key-store-password", Certificates.KEY_STORE_PASSWORD));
        }
    }

    @Test
    void thePasswordComesFromAnOptionOrTheUri() {
        assertWorks(loggedIn());
        assertWorks(new Shop("redis://default:" + URLEncoder.encode(PASSWORD, UTF_8) + "@" + REDIS.address()));
    }

    @Test
    void aWrongOrMissingPasswordIsNamedButNotQuoted() {
        assertThat(complaintOf(new Shop(REDIS.uri()))).contains("NOAUTH");
        assertThat(complaintOf(new Shop("redis://:" + URLEncoder.encode(PASSWORD, UTF_8) + "x@" + REDIS.address())))
                .contains("WRONGPASS");
        assertThat(complaintOf(loggedIn().redis("username", "nobody"))).contains("WRONGPASS");
    }

    @Test
    void aDatabaseThatDoesNotExistIsNamed() {
        assertThat(complaintOf(loggedIn().redis("database", 99))).contains("DB index is out of range");
    }

    @Test
    void databasesShareNeitherEntriesNorBroadcasts() {
        try (Shop third = new Shop(REDIS.uri() + "/3").named("twin").redis("password", PASSWORD);
                Shop fourth = new Shop(REDIS.uri())
                        .named("twin")
                        .redis("password", PASSWORD)
                        .redis("database", 4)) {
            Shop.Node inThird = third.start();
            Shop.Node inFourth = fourth.start();
            fourth.write(1, 40);
            assertThat(inThird.prices(1)).containsOnly(FIRST_PRICE);
            assertThat(inFourth.prices(1)).containsOnly(40);
            inFourth.prices(2);

            third.start().reprice(1, 20);
            inThird.awaitPrices(1, 20);
            // Broadcasts arrive in order, so the first would have come by the time that this one has.
            fourth.start().reprice(2, 20);
            inFourth.awaitPrices(2, 20);

            long localHits = inFourth.total(CacheStatistics::localHits);
            assertThat(inFourth.prices(1)).containsOnly(40);
            assertThat(inFourth.total(CacheStatistics::localHits)).isEqualTo(localHits + 3);
            assertThat(REDIS.admin().info("keyspace")).contains("db3:", "db4:");
        }
    }

    @Test
    void aModeThatTheServerLacksIsNamed() {
        assertThat(complaintOf(loggedIn().redis("mode", "cluster")))
                .contains("tieredcache.redis.mode", "cluster support disabled");
        assertThat(complaintOf(loggedIn()
                        .redis("mode", "sentinel")
                        .redis("sentinel.primary", "primary")
                        .redis("sentinel.password", PASSWORD)))
                .contains("sentinel " + REDIS.address(), "unknown command");
    }

    @Test
    void aClusterTakenForAStandaloneServerIsNamed() {
        try (RedisCluster cluster = RedisCluster.start(2, 0)) {
            assertThat(complaintOf(Shop.on(cluster).redis("mode", "standalone")))
                    .contains("set tieredcache.redis.mode=cluster");
        }
    }

    @Test
    void aSentinelTakenForAServerOrAskedForAnUnknownPrimaryIsNamed() {
        try (RedisSentinels group = RedisSentinels.start(0)) {
            assertThat(complaintOf(Shop.on(group).redis("sentinel.primary", "other")))
                    .contains("\"other\"", "No such master");
            assertThat(complaintOf(new Shop(group.sentinels().get(0).uri()))).contains("tieredcache.redis.mode");
        }
    }

    private static Shop loggedIn() {
        return new Shop(REDIS.uri()).redis("password", PASSWORD);
    }

    private static Shop trusting(Certificates authority, RedisServer redis) {
        // The first handshake in a JVM is slow.
        return new Shop(redis.uri())
                .redis("timeout", "10s")
                .redis("tls.trust-store", authority.trustStore())
                .redis("tls.trust-store-password", Certificates.TRUST_STORE_PASSWORD);
    }

    private void assertWorks(Shop shop) {
        log.clear();
        try (shop) {
            Shop.Node a = shop.start();
            Shop.Node b = shop.start();
            a.prices(1);
            b.prices(1);
            assertThat(b.total(CacheStatistics::redisHits)).isEqualTo(3);
            a.reprice(1, 20);
            b.awaitPrices(1, 20);
            assertThat(b.total(CacheStatistics::localDrops)).isZero();
        }
        assertThat(log.warnings()).isEmpty();
    }

    /** Returns the one warning of a node whose calls work all the same. */
    private String complaintOf(Shop shop) {
        log.clear();
        try (shop) {
            Shop.Node node = shop.redis("timeout", "2s").start();
            LongStream.range(0, 10).forEach(id -> assertThat(node.prices(id)).containsOnly(FIRST_PRICE));
        }
        assertThat(log.lines()).noneMatch(line -> line.contains("p@ss") || line.contains("p%40ss"));
        assertThat(log.warnings()).hasSize(1);
        return log.warnings().get(0);
    }
}
