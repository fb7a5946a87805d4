package io.tieredcache.it.topology;

import io.tieredcache.fixtures.RedisCluster;
import io.tieredcache.it.faults.Shop;
import org.junit.jupiter.api.AutoClose;

class ClusterReplicaReadsIT extends ReplicaReads {
    @AutoClose
    private static final RedisCluster CLUSTER = RedisCluster.start(1, 1);

    ClusterReplicaReadsIT() {
        super(Shop.on(CLUSTER), CLUSTER.nodes().get(0), CLUSTER.nodes().get(1));
    }
}
