package io.tieredcache.servers.suite.beans;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

@ApplicationScoped
@Typed(BeanShelf.class)
public class BeanShelf implements Shelf {
    @Inject
    Loads loads;

    @Override
    @TieredBatch(name = "plain")
    public Map<String, String> batch(List<String> keys) {
        return loads.next(keys);
    }

    @Override
    @TieredEvict(tag = "shelf")
    public void evictTag(String key) {}

    @Override
    @TieredCached(name = "plain")
    @CacheTag(name = "shelf", from = "key")
    public String cached(String key) {
        return loads.next(key);
    }

    @Override
    @TieredCached(name = "hot")
    @HotKey(shards = 4)
    public String hot(String key) {
        return loads.next(key);
    }

    @Override
    @TieredCached(name = "dual")
    @DualKey
    public String backedUp(String key) {
        return loads.next(key);
    }

    @Override
    @TieredEvict(name = "plain")
    @TieredEvict(name = "hot")
    @TieredEvict(name = "dual")
    public void evict(String key) {}

    @Override
    @TieredEvict(name = "plain", all = true)
    public void clear() {}

    @Override
    @TieredPut(name = "plain")
    public String put(@CacheKey String key, String value) {
        return value;
    }
}
