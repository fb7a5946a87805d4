package io.tieredcache.servers.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.MariaDb;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import io.tieredcache.servers.suite.Loads;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;

/**
 * What all tests share: Redis, MariaDB, and one server of each kind with {@code suite.war}. A server starts when a test
 * first needs it and idles between its tests, so only one is at work at a time. The suite's nodes form one deployment,
 * so tests make up their keys. {@code -Dservers=liberty,wildfly} picks some of the kinds.
 */
public final class Site implements AutoCloseable {
    private final RedisServer redis = RedisServer.start();
    private final MariaDb database = MariaDb.start();
    private final HttpServer upstream = startUpstream();
    private final Path suite = Archive.war("suite")
            .classesBeside(Loads.class)
            .files("suite")
            .jars(List.of(Archive.jarOf(org.assertj.core.api.Assertions.class)))
            .jars(List.of(Archive.jarOf(Awaitility.class), Archive.jarOf(org.hamcrest.Matcher.class)))
            .write();
    private final Map<ServerKind, ApplicationServer> servers = new EnumMap<>(ServerKind.class);
    private final Map<ServerKind, Collector> collectors = new EnumMap<>(ServerKind.class);
    private final Map<ServerKind, RuntimeException> failures = new EnumMap<>(ServerKind.class);

    Site() throws IOException, SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql :
                    Files.readString(Path.of("src/test/sql/suite.sql")).strip().split(";", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        }
    }

    static List<ServerKind> kinds() {
        String chosen = System.getProperty("servers", "");
        return chosen.isBlank()
                ? List.of(ServerKind.values())
                : Arrays.stream(chosen.split(","))
                        .map(ServerKind::named)
                        .distinct()
                        .toList();
    }

    public RedisServer redis() {
        return redis;
    }

    public Collector collector(ServerKind kind) {
        return collectors.computeIfAbsent(kind, first -> new Collector());
    }

    /** Returns the suite on each server. */
    public List<Node> nodes() {
        return kinds().stream().map(this::node).toList();
    }

    Node node(ServerKind kind) {
        if (!servers.containsKey(kind) && !failures.containsKey(kind)) {
            try {
                servers.put(kind, kind.start(setup(collector(kind))));
                servers.get(kind).deploy(suite);
            } catch (RuntimeException e) {
                failures.put(kind, e);
                throw e;
            }
        }
        if (failures.containsKey(kind)) {
            throw new IllegalStateException("The suite did not start on " + kind + "; the first failure says why.");
        }
        return new Node(servers.get(kind), "suite", "");
    }

    /** Keeps the servers' logs in {@code target/server-logs}. */
    @Override
    public void close() throws IOException {
        Path logs = Files.createDirectories(Path.of("target/server-logs"));
        for (ApplicationServer server : servers.values()) {
            Files.writeString(logs.resolve(server.kind().id() + ".log"), server.log());
            server.close();
        }
        collectors.values().forEach(Collector::close);
        upstream.stop(0);
        database.close();
        redis.close();
    }

    private ServerSetup setup(Collector collector) {
        String upstreamUrl =
                "http://" + Loopback.HOST + ":" + upstream.getAddress().getPort();
        return new ServerSetup()
                .dataSource(database)
                .telemetry(collector.uri())
                .environment(Collector.PROMPT_EXPORTS)
                .environment(Map.of(
                        "TIEREDCACHE_REDIS_URI", redis.uri(),
                        // A busy machine must not pass for an outage, nor cut a warm-up short.
                        "TIEREDCACHE_REDIS_TIMEOUT", "20s",
                        "TIEREDCACHE_WARM_UP_TIMEOUT", "1m",
                        "TIEREDCACHE_CACHE_FROM_ENVIRONMENT_TTL", "200m",
                        "MP_CONFIG_PROFILE", "staging"))
                .properties(Map.of("upstream/mp-rest/url", upstreamUrl))
                // Servers keep soft references to old applications, which a collection would otherwise leave for
                // minutes.
                .jvmOptions("-XX:SoftRefLRUPolicyMSPerMB=0");
    }

    /** A service for the Rest Client, which answers with the number of calls to the path. */
    private static HttpServer startUpstream() throws IOException {
        Loads calls = new Loads();
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = calls.next(exchange.getRequestURI().getPath()).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", "text/plain");
            exchange.sendResponseHeaders(200, body.length);
            try (OutputStream out = exchange.getResponseBody()) {
                out.write(body);
            }
        });
        server.start();
        return server;
    }
}
