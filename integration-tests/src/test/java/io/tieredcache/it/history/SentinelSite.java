package io.tieredcache.it.history;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.history.Fault.Excuse;
import io.tieredcache.it.history.Fault.Turn;
import java.util.List;

/** A primary, a replica and three sentinels. */
final class SentinelSite extends ReplicatedSite {
    private final RedisSentinels group = RedisSentinels.start(1, users());
    private final List<RedisServer> servers =
            List.of(group.primary(), group.replicas().get(0));

    @Override
    public String name() {
        return "sentinel";
    }

    @Override
    public void connect(int member, CdiNode.Builder node) {
        connect(member, node, "sentinel", group.addresses());
        node.set("tieredcache.redis.sentinel.primary", RedisSentinels.PRIMARY_NAME);
    }

    @Override
    public List<Fault> faults() {
        return List.of(
                new Fault("forced failover", Excuse.TWO_PRIMARIES, turn -> group.forceFailOver()),
                failover(),
                lockout(),
                pausedPrimary(),
                cutSubscription(),
                flush(),
                failoverInLockout());
    }

    @Override
    List<RedisServer> servers() {
        return servers;
    }

    @Override
    List<RedisServer> primaries() {
        return List.of(group.primary());
    }

    @Override
    boolean isWhole() {
        return linkedReplicas() == 1
                && group.primary().admin().info("replication").contains("role:master")
                && group.sentinels().stream()
                        .allMatch(sentinel -> sentinel.admin()
                                .sentinelMaster(RedisSentinels.PRIMARY_NAME)
                                .get("flags")
                                .equals("master"));
    }

    @Override
    void failOver(Turn turn) {
        RedisServer old = group.primary();
        group.failOver();
        group.revive(old);
    }

    @Override
    public void close() {
        group.close();
    }
}
