package io.tieredcache.it.faults;

import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.RedisServer;
import java.util.function.Consumer;

/** The ways in which a server stops taking writes, and what its log line must say. */
@SuppressWarnings("ImmutableEnumChecker") // the functions have no state
enum Outage {
    DOWN(RedisServer::kill, RedisServer::restart, "127.0.0.1"),
    HUNG(RedisServer::pause, RedisServer::resume, "timed out"),
    READ_ONLY(Outage::demote, redis -> redis.admin().replicaofNoOne(), "read.only"),
    SHORT_OF_REPLICAS(
            redis -> redis.admin().configSet("min-replicas-to-write", "1"),
            redis -> redis.admin().configSet("min-replicas-to-write", "0"),
            "NOREPLICAS"),
    OUT_OF_MEMORY(
            redis -> redis.admin().configSet("maxmemory", "1"),
            redis -> redis.admin().configSet("maxmemory", "0"),
            "OOM");

    private final Consumer<RedisServer> begin;
    private final Consumer<RedisServer> end;
    final String logPattern;

    Outage(Consumer<RedisServer> begin, Consumer<RedisServer> end, String logPattern) {
        this.begin = begin;
        this.end = end;
        this.logPattern = logPattern;
    }

    void during(RedisServer redis, Runnable work) {
        begin.accept(redis);
        try {
            work.run();
        } finally {
            end.accept(redis);
        }
    }

    /** As its own replica, it never syncs. */
    private static void demote(RedisServer redis) {
        redis.admin().replicaof(Loopback.HOST, redis.port());
    }
}
