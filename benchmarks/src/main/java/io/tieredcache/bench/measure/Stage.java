package io.tieredcache.bench.measure;

import io.tieredcache.bench.data.Database;
import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.subject.Json;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.RedisSite;
import io.tieredcache.bench.subject.Settings;
import io.tieredcache.bench.subject.Subject;
import io.tieredcache.bench.subject.Tiers;
import io.tieredcache.bench.subject.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** What every benchmark starts from: a Redis and a database of its own, and the parameters that describe its subject. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls open
public abstract class Stage {
    private static final int AMPLE_ENTRIES = 100_000;
    private static final int FILLING_THREADS = 16;

    static {
        Logger.getLogger("").setLevel(java.util.logging.Level.WARNING);
    }

    @Param("OURS")
    public Library library;

    @Param("BOTH")
    public Tiers tiers;

    @Param("PRODUCT")
    public Shape shape;

    @Param("PLAIN")
    public Usage usage;

    @Param("false")
    public boolean cluster;

    RedisSite redis;
    Database database;

    private final List<Subject> nodes = new ArrayList<>();
    private long callsBefore;
    private long loadsBefore;
    private long redisHitsBefore;

    /** Starts the nodes and fills them. */
    abstract void prepare() throws Exception;

    /** Throws unless the benchmark has measured what it claims. */
    abstract void verify() throws Exception;

    void rehearse(BenchmarkParams benchmark) throws Exception {}

    @Setup
    public void open(BenchmarkParams benchmark) throws Exception {
        Caller.forgetAll();
        redis = RedisSite.start(cluster);
        database = new Database(shape);
        try {
            prepare();
            rehearse(benchmark);
        } catch (Exception e) {
            stop();
            throw e;
        }
        resetCounts();
    }

    @TearDown
    public void close() throws Exception {
        try {
            verify();
        } finally {
            stop();
        }
    }

    private void stop() {
        nodes.forEach(Subject::close);
        redis.close();
    }

    Settings settings() {
        return new Settings(redis, database, tiers, shape, usage, AMPLE_ENTRIES, Map.of());
    }

    final Subject startNode() {
        Subject node = library.start(settings());
        nodes.add(node);
        return node;
    }

    final void resetCounts() {
        callsBefore = Caller.totalCalls();
        loadsBefore = database.loads();
        redisHitsBefore = redis.hits();
    }

    final long calls() {
        return Caller.totalCalls() - callsBefore;
    }

    final long loads() {
        return database.loads() - loadsBefore;
    }

    final long redisHits() {
        return redis.hits() - redisHitsBefore;
    }

    /** Reads the ids until no read loads, since some peers store in the background. */
    final void fill(LongFunction<Object> reader, long[] ids) throws Exception {
        for (int pass = 0; pass < 5; pass++) {
            long before = database.loads();
            readAll(reader, ids);
            if (database.loads() == before) {
                return;
            }
        }
        throw new IllegalStateException(library.title() + " does not keep what it loads");
    }

    static void readAll(LongFunction<Object> reader, long[] ids) throws InterruptedException, ExecutionException {
        // Few ids go with large values, which would only queue up.
        int threads = Math.min(FILLING_THREADS, 1 + ids.length / 1024);
        inParallel(threads, first -> {
            for (int i = first; i < ids.length; i += threads) {
                Objects.requireNonNull(reader.apply(ids[i]));
            }
        });
    }

    static void inParallel(int threads, IntConsumer work) throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<?> part : IntStream.range(0, threads)
                    .mapToObj(thread -> pool.submit(() -> work.accept(thread)))
                    .toList()) {
                part.get();
            }
        } finally {
            pool.shutdownNow();
        }
    }

    final void checkValue(long id, @Nullable Object value) {
        check(
                shape.type().isInstance(value) && Json.same(value, shape.valueOf(id)),
                "A read of " + id + " gave another value than the database has");
    }

    final void checkNoLoads() {
        check(loads() == 0, loads() + " of " + calls() + " calls were loads");
    }

    static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
