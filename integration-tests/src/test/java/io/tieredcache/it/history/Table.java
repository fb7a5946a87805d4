package io.tieredcache.it.history;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The database behind one cache. Its answers take a moment to arrive, so that writes overtake loads and each other. */
public final class Table {
    static final int ROWS = 64;

    private final Subject subject;
    private final AtomicLongArray versions = new AtomicLongArray(ROWS);
    private final Map<Thread, Row> views = new ConcurrentHashMap<>();

    Table(Subject subject) {
        this.subject = subject;
    }

    Row committed(int id) {
        return new Row(subject, id, versions.get(id));
    }

    Row select(int id) {
        Row view = views.get(Thread.currentThread());
        return late(view != null && view.id() == id ? view : committed(id));
    }

    Row update(int id) {
        return late(raise(id));
    }

    List<Row> updateAll() {
        return late(IntStream.range(0, ROWS).mapToObj(this::raise).toList());
    }

    /** Runs work whose thread sees this version of the row, as a transaction sees its snapshot or its own write. */
    <T> T seeing(Row view, Supplier<T> work) {
        views.put(Thread.currentThread(), view);
        try {
            return late(work).get();
        } finally {
            views.remove(Thread.currentThread());
        }
    }

    private Row raise(int id) {
        return new Row(subject, id, versions.incrementAndGet(id));
    }

    private static <T> T late(T answer) {
        Random random = ThreadLocalRandom.current();
        LockSupport.parkNanos(random.nextInt(random.nextInt(16) == 0 ? 30_000_000 : 1_000_000));
        return answer;
    }
}
