package io.tieredcache.bench.measure;

import io.tieredcache.bench.subject.Jta;
import io.tieredcache.bench.subject.Usage;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jboss.weld.contexts.cache.RequestScopedCache;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.ThreadParams;

/** One of JMH's threads. It counts its calls, and can stay in a request or a transaction for a whole iteration. */
@State(Scope.Thread)
public class Caller {
    private static final List<Caller> ALL = new CopyOnWriteArrayList<>();

    @Param("true")
    public boolean inRequest;

    private boolean inTransaction;
    private int thread;

    private long calls;
    private long lastFreshId;

    /** Forgets the threads of an earlier trial in this JVM. A trial's own threads join after its stage has opened. */
    static void forgetAll() {
        ALL.clear();
    }

    /** Returns the calls of all threads. It is exact while none is calling. */
    static long totalCalls() {
        return ALL.stream().mapToLong(caller -> caller.calls).sum();
    }

    static Caller uncounted(int thread) {
        Caller caller = new Caller();
        caller.thread = thread;
        return caller;
    }

    @Setup
    public void join(BenchmarkParams benchmark, ThreadParams threads) {
        thread = threads.getThreadIndex();
        inTransaction = Usage.TRANSACTION.name().equals(benchmark.getParam("usage"));
        ALL.add(this);
    }

    @Setup(Level.Iteration)
    public void enter() throws Exception {
        if (inRequest) {
            RequestScopedCache.beginRequest();
        }
        if (inTransaction) {
            Jta.manager().setTransactionTimeout(3600);
            Jta.manager().begin();
        }
    }

    @TearDown(Level.Iteration)
    public void leave() throws Exception {
        if (inTransaction) {
            Jta.manager().commit();
        }
        Stage.check(RequestScopedCache.isActive() == inRequest, "Weld's request cache changed its state");
        RequestScopedCache.endRequest();
    }

    /** Returns the next index of an array whose length is a power of two. Each thread visits all, in its own order. */
    int nextIndex(int length) {
        // With equal strides, threads that once shared a read would go on sharing every read.
        int stride = 2 * thread + 1;
        return (int) (calls++ * stride + thread * 7919L) & (length - 1);
    }

    /** Returns an id that no thread has had. */
    long nextFreshId() {
        lastFreshId = 2_000_000_000L + (calls++ << 10) + thread;
        return lastFreshId;
    }

    static long[] lastFreshIds() {
        return ALL.stream()
                .mapToLong(caller -> caller.lastFreshId)
                .filter(id -> id != 0)
                .toArray();
    }
}
