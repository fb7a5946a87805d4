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

/** One cache's annotated methods. A write is given as code, so that the workload decides what it does. */
public abstract class Rows {
    private volatile Table table;

    public void use(Table source) {
        table = source;
    }

    public abstract Row find(int id);

    public abstract Row evict(int id, Supplier<Row> write);

    public abstract Row put(int id, Supplier<Row> write);

    public abstract List<Row> clear(Supplier<List<Row>> write);

    protected Row select(int id) {
        return table.select(id);
    }

    @ApplicationScoped
    public static class Plain extends Rows {
        @Override
        @TieredCached(name = "plain")
        public Row find(int id) {
            return select(id);
        }

        @Override
        @TieredEvict(name = "plain")
        public Row evict(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredPut(name = "plain")
        public Row put(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredEvict(name = "plain", all = true)
        public List<Row> clear(Supplier<List<Row>> write) {
            return write.get();
        }
    }

    @ApplicationScoped
    public static class Sharded extends Rows {
        @Override
        @TieredCached(name = "sharded")
        @HotKey(shards = 4)
        public Row find(int id) {
            return select(id);
        }

        @Override
        @TieredEvict(name = "sharded")
        public Row evict(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredPut(name = "sharded")
        public Row put(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredEvict(name = "sharded", all = true)
        public List<Row> clear(Supplier<List<Row>> write) {
            return write.get();
        }
    }

    @ApplicationScoped
    public static class Dual extends Rows {
        @Override
        @TieredCached(name = "dual")
        @DualKey
        public Row find(int id) {
            return select(id);
        }

        @Override
        @TieredEvict(name = "dual")
        public Row evict(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredPut(name = "dual")
        public Row put(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredEvict(name = "dual", all = true)
        public List<Row> clear(Supplier<List<Row>> write) {
            return write.get();
        }
    }

    @ApplicationScoped
    public static class Verified extends Rows {
        @Override
        @TieredCached(name = "verified")
        public Row find(int id) {
            return select(id);
        }

        @Override
        @TieredEvict(name = "verified")
        public Row evict(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredPut(name = "verified")
        public Row put(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredEvict(name = "verified", all = true)
        public List<Row> clear(Supplier<List<Row>> write) {
            return write.get();
        }
    }

    @ApplicationScoped
    public static class Timed extends Rows {
        @Override
        @TieredCached(name = "timed")
        public Row find(int id) {
            return select(id);
        }

        @Override
        @TieredEvict(name = "timed")
        public Row evict(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredPut(name = "timed")
        public Row put(@CacheKey int id, Supplier<Row> write) {
            return write.get();
        }

        @Override
        @TieredEvict(name = "timed", all = true)
        public List<Row> clear(Supplier<List<Row>> write) {
            return write.get();
        }
    }
}
