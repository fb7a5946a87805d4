package io.tieredcache.it.history;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.it.history.Fault.Excuse;
import io.tieredcache.it.history.Fault.Turn;
import java.util.ArrayList;
import java.util.List;

/** Three primaries with a replica each. */
final class ClusterSite extends ReplicatedSite {
    private static final int PRIMARIES = 3;
    private static final int ENTRIES_MOVED = 8;

    private final RedisCluster cluster = RedisCluster.start(PRIMARIES, 1, users());

    @Override
    public String name() {
        return "cluster";
    }

    @Override
    public void connect(int member, CdiNode.Builder node) {
        connect(member, node, "cluster", cluster.addresses());
    }

    @Override
    public List<Fault> faults() {
        return List.of(
                new Fault("slot moves", Excuse.REFUSALS, this::moveSlots),
                failover(),
                pausedPrimary(),
                lockout(),
                new Fault("hand-over", Excuse.OUTAGE, turn -> cluster.handOver(turn.anyOf(primaries()))),
                cutSubscription(),
                flush(),
                failoverInLockout());
    }

    @Override
    List<RedisServer> servers() {
        return cluster.nodes();
    }

    @Override
    List<RedisServer> primaries() {
        return cluster.primaries();
    }

    @Override
    boolean isWhole() {
        return linkedReplicas() == PRIMARIES
                && servers().stream()
                        .allMatch(server -> server.admin().clusterInfo().contains("cluster_state:ok")
                                && !server.admin().clusterNodes().contains("fail"));
    }

    @Override
    void failOver(Turn turn) {
        RedisServer old = turn.anyOf(primaries());
        cluster.failOver(old);
        cluster.revive(old);
        awaitWhole();
    }

    @Override
    public void close() {
        cluster.close();
    }

    /** Moves a control record, and rows while they are being written. */
    private void moveSlots(Turn turn) {
        List<Subject> subjects = Subject.ALL;
        move(turn, turn.anyOf(subjects).cache());
        for (int i = 0; i < ENTRIES_MOVED; i++) {
            move(
                    turn,
                    turn.anyOf(subjects).cache() + ":"
                            + Client.busyRow(turn.clock().now(), 1));
        }
    }

    private void move(Turn turn, String hashTag) {
        int slot = RedisCluster.slotOf(hashTag);
        List<RedisServer> targets = new ArrayList<>(primaries());
        targets.remove(cluster.primaryOf(slot));
        cluster.moveSlot(slot, turn.anyOf(targets), () -> turn.clock().sleep(100));
    }
}
