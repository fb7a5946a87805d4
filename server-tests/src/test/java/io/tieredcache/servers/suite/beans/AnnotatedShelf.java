package io.tieredcache.servers.suite.beans;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import jakarta.ejb.Local;
import java.util.List;
import java.util.Map;

/** Carries the annotations for the classes that implement it. */
public interface AnnotatedShelf extends Shelf {
    @Override
    @TieredBatch(name = "plain")
    Map<String, String> batch(List<String> keys);

    @Override
    @TieredEvict(tag = "shelf")
    void evictTag(String key);

    @Override
    @TieredCached(name = "plain")
    @CacheTag(name = "shelf", from = "key")
    String cached(String key);

    @Override
    @TieredCached(name = "hot")
    @HotKey(shards = 4)
    String hot(String key);

    @Override
    @TieredCached(name = "dual")
    @DualKey
    String backedUp(String key);

    @Override
    @TieredEvict(name = "plain")
    @TieredEvict(name = "hot")
    @TieredEvict(name = "dual")
    void evict(String key);

    @Override
    @TieredEvict(name = "plain", all = true)
    void clear();

    @Override
    @TieredPut(name = "plain")
    String put(@CacheKey String key, String value);

    /** The business interface of an EJB. */
    @Local
    interface View extends AnnotatedShelf {}
}
