package io.tieredcache.bench.measure;

import io.tieredcache.bench.subject.Subject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads 100 keys from Redis in one call. */
@SuppressWarnings("NullAway.Init")
public class Batch extends Loop {
    private static final int KEYS = 100;
    private static final int BATCHES = 32;

    private final List<Set<Long>> batches = new ArrayList<>();
    private Subject node;

    @Override
    void prepare() throws Exception {
        node = startNode();
        long[] ids = Arrays.copyOf(shape.ids(), BATCHES * KEYS);
        for (int first = 0; first < ids.length; first += KEYS) {
            batches.add(Arrays.stream(ids, first, first + KEYS).boxed().collect(Collectors.toSet()));
        }
        fill(node.reader(), ids);
    }

    @Override
    Object call(Caller caller) {
        Map<Long, ?> values = node.getAll(batches.get(caller.nextIndex(BATCHES)));
        check(values.size() == KEYS, "A batch lacks values");
        return values;
    }

    @Override
    void verify() {
        checkNoLoads();
        check(redisHits() >= KEYS * calls(), "Redis gave " + redisHits() + " values to " + calls() + " batches");
        node.getAll(batches.get(0)).forEach(this::checkValue);
    }
}
