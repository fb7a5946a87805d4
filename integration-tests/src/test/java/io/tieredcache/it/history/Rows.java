package io.tieredcache.it.history;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * One cache's annotated methods, which {@link Tailor} fits to each subclass's {@link Subject}. A write is given as code, so
 * that the workload decides what it does.
 */
@ApplicationScoped
public abstract class Rows {
    static final String OWN = "the subject's cache";

    /** Where asynchronous methods do their work. */
    private static final Executor DRIVER = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "history-driver");
        thread.setDaemon(true);
        return thread;
    });

    @Inject
    Database database;

    private Subject subject;
    private Table table;
    private Semaphore connections;

    @PostConstruct
    void connect() {
        subject = Subject.of(getClass());
        table = database.table(subject);
        connections = new Semaphore(subject.mostLoads());
    }

    @TieredCached(name = OWN, fallback = "spare")
    @HotKey(shards = 4)
    @DualKey
    @CacheTag(name = "pair", from = "result.pair")
    public Row find(int key) {
        return load(() -> table.select(Tenants.idOf(subject, key)));
    }

    @TieredBatch(name = OWN, fallback = "spares")
    public Map<Integer, Row> findAll(Collection<Integer> keys) {
        return load(() -> table.selectAll(keys));
    }

    @TieredCached(name = OWN, fallback = "spareLater")
    public CompletionStage<Row> findLater(int key) {
        int id = Tenants.idOf(subject, key);
        return CompletableFuture.supplyAsync(() -> load(() -> table.select(id)), DRIVER);
    }

    public Row spare(int key) {
        return table.spare(Tenants.idOf(subject, key));
    }

    public Map<Integer, Row> spares(Collection<Integer> keys) {
        Map<Integer, Row> spares = new HashMap<>();
        keys.forEach(key -> spares.put(key, spare(key)));
        return spares;
    }

    public CompletionStage<Row> spareLater(int key) {
        return CompletableFuture.completedFuture(spare(key));
    }

    @TieredEvict(name = OWN)
    public Row evict(@CacheKey int key, Supplier<Row> write) {
        return write.get();
    }

    @TieredEvict(name = OWN)
    public CompletableFuture<Row> evictLater(@CacheKey int key, Supplier<Row> write) {
        return CompletableFuture.supplyAsync(write, DRIVER);
    }

    @TieredPut(name = OWN)
    public Row put(@CacheKey int key, Supplier<Row> write) {
        return write.get();
    }

    @TieredPut(name = OWN)
    public CompletableFuture<Row> putLater(@CacheKey int key, Supplier<Row> write) {
        return CompletableFuture.supplyAsync(write, DRIVER);
    }

    @TieredEvict(tag = "pair")
    public List<Row> evictPair(@CacheKey int pair, Supplier<List<Row>> write) {
        return write.get();
    }

    @TieredEvict(name = OWN, all = true)
    public List<Row> clear(Supplier<List<Row>> write) {
        return write.get();
    }

    private <T> T load(Supplier<T> query) {
        // A transaction that has written is let past the limit, since the loads ahead may need its locks.
        if (table.hasThisThreadWritten()) {
            return query.get();
        }
        if (!connections.tryAcquire()) {
            database.overloaded(subject);
            return query.get();
        }
        try {
            return query.get();
        } finally {
            connections.release();
        }
    }

    public static class Plain extends Rows {}

    public static class Sharded extends Rows {}

    public static class Dual extends Rows {}

    public static class Verified extends Rows {}

    public static class Timed extends Rows {}

    public static class Scoped extends Rows {}

    public static class Filtered extends Rows {}

    public static class Refreshed extends Rows {}

    public static class Soft extends Rows {}

    public static class Limited extends Rows {}

    public static class Switched extends Rows {}
}
