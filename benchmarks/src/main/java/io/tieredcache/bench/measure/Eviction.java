package io.tieredcache.bench.measure;

import io.tieredcache.bench.subject.Subject;
import java.util.function.LongFunction;
import org.awaitility.Awaitility;
import org.jspecify.annotations.Nullable;

/** Evicts keys through an annotated method, while a second node listens. */
@SuppressWarnings("NullAway.Init")
public class Eviction extends Loop {
    /** None of {@link Shape#ids()}. */
    private static final long WITNESS = 1;

    private Subject evictor;
    private LongFunction<Object> listener;
    private long[] ids;
    private long publicationsBefore;

    @Override
    void prepare() throws Exception {
        evictor = startNode();
        listener = startNode().reader();
        ids = shape.ids();
        fill(listener, ids);
        publicationsBefore = redis.publications();
    }

    @Override
    @Nullable
    Object call(Caller caller) {
        evictor.evict(ids[caller.nextIndex(ids.length)]);
        return null;
    }

    @Override
    void verify() throws Exception {
        check(redis.publications() > publicationsBefore, "Nothing was published");
        fill(listener, new long[] {WITNESS});
        resetCounts();
        evictor.evict(WITNESS);
        Awaitility.await("the other node to drop an evicted key")
                .until(() -> listener.apply(WITNESS) != null && loads() > 0);
    }
}
