package io.tieredcache.impl.redis;

import java.time.Duration;
import java.util.List;
import redis.clients.jedis.HostAndPort;

/** Finds out which servers hold the data. */
interface Discovery {

    /** Returns no ranges if nobody could tell. */
    List<SlotMap.Range> discover();

    /** The servers that must stay linked so that they can be asked. */
    List<HostAndPort> informants();

    /** A single address. A managed service fails over by moving it, and leaves open connections with the old primary. */
    final class Fixed implements Discovery {
        private static final long REDIAL_NANOS = Duration.ofSeconds(1).toNanos();

        private final HostAndPort server;
        private final Links links;
        private long redialedAt = System.nanoTime() - REDIAL_NANOS;

        Fixed(HostAndPort server, Links links) {
            this.server = server;
            this.links = links;
        }

        @Override
        public List<SlotMap.Range> discover() {
            Link link = links.to(server);
            if (link.isUp() && link.identity().isReplica() && System.nanoTime() - redialedAt >= REDIAL_NANOS) {
                redialedAt = System.nanoTime();
                links.drop(link);
            }
            return SlotMap.whole(new SlotMap.Group(server, List.of()));
        }

        @Override
        public List<HostAndPort> informants() {
            return List.of();
        }
    }
}
