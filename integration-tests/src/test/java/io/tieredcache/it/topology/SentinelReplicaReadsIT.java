package io.tieredcache.it.topology;

import io.tieredcache.fixtures.RedisSentinels;
import io.tieredcache.it.faults.Shop;
import org.junit.jupiter.api.AutoClose;

class SentinelReplicaReadsIT extends ReplicaReads {
    @AutoClose
    private static final RedisSentinels GROUP = RedisSentinels.start(1);

    SentinelReplicaReadsIT() {
        super(Shop.on(GROUP), GROUP.primary(), GROUP.replicas().get(0));
    }
}
