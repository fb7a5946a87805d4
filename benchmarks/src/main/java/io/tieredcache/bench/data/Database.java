package io.tieredcache.bench.data;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/** What every cache loads from. It makes a value at once, and counts. */
public final class Database {
    private final Shape shape;
    private final LongAdder loads = new LongAdder();
    private volatile Runnable duringLoad = () -> {};

    public Database(Shape shape) {
        this.shape = shape;
    }

    public Object load(long id) {
        loads.increment();
        Object value = shape.valueOf(id);
        duringLoad.run();
        return value;
    }

    public Map<Long, Object> loadAll(Collection<Long> ids) {
        return ids.stream().collect(Collectors.toMap(id -> id, this::load));
    }

    public long loads() {
        return loads.sum();
    }

    /** Ends each further load with this action. */
    public void duringLoad(Runnable action) {
        duringLoad = action;
    }
}
