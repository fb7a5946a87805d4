package io.tieredcache.servers.again;

import io.tieredcache.CacheName;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeySource;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** Uses all that could outlive an application: a transaction, both tiers, an eviction, and work in the background. */
@ApplicationScoped
public class Busy {
    @Inject
    TieredCaches caches;

    public record Value(List<UUID> parts) {}

    @ApplicationScoped
    @CacheName("steady")
    public static class Keys implements KeySource<String> {
        @Override
        public void forEachKey(Consumer<? super String> sink) {
            sink.accept("popular");
        }
    }

    @Transactional
    @TieredCached(name = "redeployed", ttl = "50ms")
    @DualKey
    @HotKey(shards = 2)
    public Value find(String key) {
        return new Value(List.of(UUID.randomUUID()));
    }

    @TieredEvict(name = "redeployed")
    public void forget(String key) {}

    @TieredCached(name = "steady", bloomExpectedKeys = "100")
    public String steady(String key) {
        return UUID.randomUUID().toString();
    }

    public boolean hasFilter() {
        return caches.statistics("steady").filterBytes() > 0;
    }

    public long warmedEntries() {
        return caches.statistics("steady").warmedEntries();
    }
}
