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
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Uses all that could outlive an application: a transaction, both tiers, an eviction, and work in the background. */
@ApplicationScoped
public class Busy {
    public static final int CROWD = 8;

    // Static, since the bean is destroyed after each of the test's requests.
    private static final Set<String> LOADED = ConcurrentHashMap.newKeySet();
    private static final CountDownLatch REFRESHING = new CountDownLatch(CROWD);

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

    /** Its refreshes wait for each other, so each needs a thread. */
    @TieredCached(name = "crowded", ttl = "50ms")
    @DualKey
    public String crowded(String key) throws InterruptedException {
        if (LOADED.add(key)) {
            return "loaded";
        }
        REFRESHING.countDown();
        return REFRESHING.await(30, TimeUnit.SECONDS) ? "refreshed" : "alone";
    }

    public boolean hasFilter() {
        return caches.statistics("steady").filterBytes() > 0;
    }

    public long warmedEntries() {
        return caches.statistics("steady").warmedEntries();
    }
}
