package io.tieredcache.bench.subject;

import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.UnifiedJedis;

/** The Redis of one benchmark: a server, or a cluster of three primaries. */
public final class RedisSite implements AutoCloseable {
    /** More than any benchmark has threads, so that none waits for a connection. */
    private static final int POOL_SIZE = 64;

    private final List<RedisServer> servers;

    private RedisSite(List<RedisServer> servers) {
        this.servers = servers;
    }

    public static RedisSite start(boolean cluster) {
        if (!cluster) {
            return new RedisSite(List.of(RedisServer.start()));
        }
        List<RedisServer> nodes = RedisCluster.start(3, 0).nodes();
        // Redis's default. With the fixture's, a busy machine would look like a failure.
        nodes.forEach(node -> node.admin().configSet("cluster-node-timeout", "15000"));
        return new RedisSite(nodes);
    }

    boolean isCluster() {
        return servers.size() > 1;
    }

    public String uri() {
        return servers.get(0).uri();
    }

    HostAndPort address() {
        return servers.get(0).address();
    }

    UnifiedJedis jedis() {
        ConnectionPoolConfig pool = new ConnectionPoolConfig();
        pool.setMaxTotal(POOL_SIZE);
        pool.setMaxIdle(POOL_SIZE);
        pool.setJmxEnabled(false);
        return isCluster()
                ? RedisClusterClient.builder()
                        .nodes(Set.of(address()))
                        .poolConfig(pool)
                        .build()
                : RedisClient.builder().hostAndPort(address()).poolConfig(pool).build();
    }

    /** Returns how many keys the servers were asked for and had. */
    public long hits() {
        return sum("keyspace_hits");
    }

    /** Returns how often the servers have read from a socket: once for each round trip of a lone caller. */
    public long socketReads() {
        return sum("total_reads_processed");
    }

    public long publications() {
        return servers.stream()
                .mapToLong(server -> server.commandCount("publish"))
                .sum();
    }

    /** Returns the server's name and version. */
    public String version() {
        String info = servers.get(0).admin().info("server");
        return info.contains("valkey_version:")
                ? "Valkey " + field(info, "valkey_version")
                : "Redis " + field(info, "redis_version");
    }

    @Override
    public void close() {
        servers.forEach(RedisServer::close);
    }

    private long sum(String statistic) {
        return servers.stream()
                .mapToLong(server -> Long.parseLong(field(server.admin().info("stats"), statistic)))
                .sum();
    }

    private static String field(String info, String name) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .findFirst()
                .orElseThrow()
                .substring(name.length() + 1);
    }
}
