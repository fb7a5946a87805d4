package io.tieredcache.it.history;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.function.Supplier;

/**
 * One cache's annotated methods, which {@link Tailor} fits to each subclass's {@link Subject}. A write is given as code, so
 * that the workload decides what it does.
 */
@ApplicationScoped
public abstract class Rows {
    private static final String OWN = "the subject's cache";

    private volatile Table table;

    public void use(Table source) {
        table = source;
    }

    @TieredCached(name = OWN)
    @HotKey(shards = 4)
    @DualKey
    public Row find(int key) {
        return table.select(key);
    }

    @TieredEvict(name = OWN)
    public Row evict(@CacheKey int key, Supplier<Row> write) {
        return write.get();
    }

    @TieredPut(name = OWN)
    public Row put(@CacheKey int key, Supplier<Row> write) {
        return write.get();
    }

    @TieredEvict(name = OWN, all = true)
    public List<Row> clear(Supplier<List<Row>> write) {
        return write.get();
    }

    public static class Plain extends Rows {}

    public static class Sharded extends Rows {}

    public static class Dual extends Rows {}

    public static class Verified extends Rows {}

    public static class Timed extends Rows {}

    public static class Scoped extends Rows {}
}
