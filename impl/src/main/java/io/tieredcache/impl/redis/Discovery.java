package io.tieredcache.impl.redis;

import java.util.List;
import redis.clients.jedis.HostAndPort;

/** Finds out which servers hold the data. */
interface Discovery {

    /** Returns no ranges if nobody could tell. */
    List<SlotMap.Range> discover();

    /** The servers that must stay linked so that they can be asked. */
    List<HostAndPort> informants();

    /** A single server. */
    record Fixed(HostAndPort server) implements Discovery {
        @Override
        public List<SlotMap.Range> discover() {
            return SlotMap.whole(new SlotMap.Group(server, List.of()));
        }

        @Override
        public List<HostAndPort> informants() {
            return List.of();
        }
    }
}
