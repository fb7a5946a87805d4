package io.tieredcache.it.core;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.it.support.Rows;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** The same rows behind each kind of key. */
@ApplicationScoped
public class Shelf {
    @Inject
    Rows rows;

    @TieredCached(name = "plain")
    public String plain(String key) {
        return rows.read(key);
    }

    @TieredCached(name = "sharded")
    @HotKey(shards = 4)
    public String sharded(String key) {
        return rows.read(key);
    }

    @TieredCached(name = "dual")
    @DualKey
    public String dual(String key) {
        return rows.read(key);
    }

    @TieredCached(name = "both")
    @HotKey(shards = 4)
    @DualKey
    public String both(String key) {
        return rows.read(key);
    }

    @TieredEvict(name = "plain")
    public void writePlain(@CacheKey String key, String value) {
        rows.put(key, value);
    }

    @TieredEvict(name = "sharded")
    public void writeSharded(@CacheKey String key, String value) {
        rows.put(key, value);
    }

    @TieredEvict(name = "dual")
    public void writeDual(@CacheKey String key, String value) {
        rows.put(key, value);
    }

    @TieredEvict(name = "both")
    public void writeBoth(@CacheKey String key, String value) {
        rows.put(key, value);
    }
}
