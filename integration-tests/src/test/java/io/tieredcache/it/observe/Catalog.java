package io.tieredcache.it.observe;

import io.tieredcache.CacheName;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.KeySource;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.it.support.Rows;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A cache for each thing that there is to see. */
@ApplicationScoped
public class Catalog {
    @Inject
    Rows rows;

    @ApplicationScoped
    @CacheName("filtered")
    public static class Keys implements KeySource<String> {
        @Override
        public void forEachKey(Consumer<? super String> sink) {
            sink.accept("known");
        }
    }

    @TieredCached(name = "plain")
    public String plain(String key) {
        return rows.read(key);
    }

    @TieredBatch(name = "plain")
    public Map<String, String> several(List<String> keys) {
        return keys.stream().collect(Collectors.toMap(key -> key, rows::read));
    }

    @TieredCached(name = "staged")
    public CompletionStage<String> staged(String key) {
        return CompletableFuture.completedFuture(rows.read(key));
    }

    @TieredCached(name = "dual", ttl = "10m", jitter = "0")
    @DualKey
    public String dual(String key) {
        return rows.read(key);
    }

    @TieredCached(name = "pairs")
    public String pair(long id, String key) {
        return rows.read(key);
    }

    @TieredCached(name = "tagged")
    @CacheTag(name = "season")
    public String tagged(String key) {
        return rows.read(key);
    }

    @TieredCached(name = "filtered", bloomExpectedKeys = "1000")
    public String filtered(String key) {
        return rows.read(key);
    }
}
