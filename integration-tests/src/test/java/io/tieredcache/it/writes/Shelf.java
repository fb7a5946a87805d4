package io.tieredcache.it.writes;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/** The same prices in a plain cache and in one with shards and a backup. A write is given as code. */
@ApplicationScoped
public class Shelf {
    @Inject
    Database database;

    @TieredCached(name = "plain")
    public Integer findPlain(int id) {
        return database.load(id);
    }

    @TieredCached(name = "copied")
    @HotKey(shards = 4)
    @DualKey
    public Integer findCopied(int id) {
        return database.load(id);
    }

    @Transactional
    @TieredCached(name = "plain")
    public Integer findInTransaction(int id) {
        return database.load(id);
    }

    @TieredPut(name = "plain")
    public Integer putPlain(@CacheKey int id, Supplier<Integer> write) {
        return write.get();
    }

    @TieredPut(name = "copied")
    public Integer putCopied(@CacheKey int id, Supplier<Integer> write) {
        return write.get();
    }

    @TieredEvict(name = "plain")
    @TieredEvict(name = "copied")
    public Integer evict(@CacheKey int id, Supplier<Integer> write) {
        return write.get();
    }

    @TieredEvict(name = "plain", all = true)
    @TieredEvict(name = "copied", all = true)
    public Integer clear(Supplier<Integer> write) {
        return write.get();
    }

    @Transactional
    @TieredEvict(name = "plain")
    public void evictInTransaction(@CacheKey int id, Callable<?> write) throws Exception {
        write.call();
    }

    @Transactional
    @TieredEvict(name = "plain", before = true)
    public void evictBeforeToo(@CacheKey int id, Runnable write) {
        write.run();
    }

    @TieredCached(name = "signals")
    public boolean signal(@CacheKey int id, boolean ifMissing) {
        return ifMissing;
    }

    @TieredEvict(name = "signals")
    public void resetSignal(int id) {}
}
