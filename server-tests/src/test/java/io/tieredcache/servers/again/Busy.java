package io.tieredcache.servers.again;

import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;

/** Uses all that could outlive an application: a transaction, both tiers, an eviction and a background refresh. */
@ApplicationScoped
public class Busy {
    @Transactional
    @TieredCached(name = "redeployed", ttl = "50ms")
    @DualKey
    @HotKey(shards = 2)
    public Value find(String key) {
        return new Value(List.of(UUID.randomUUID()));
    }

    @TieredEvict(name = "redeployed")
    public void forget(String key) {}

    public record Value(List<UUID> parts) {}
}
