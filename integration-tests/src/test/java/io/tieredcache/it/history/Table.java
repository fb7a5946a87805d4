package io.tieredcache.it.history;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The database behind one cache. Its answers take a moment to arrive, so that writes overtake loads and each other. */
public final class Table {
    /** The rows that exist from the start, and change. Those with higher ids are inserted, and never change. */
    static final int ROWS = 64;

    /** A slot is a changing row, or the latest of the inserted rows that take turns at it. */
    static final int SLOTS = 2 * ROWS;

    private final Subject subject;
    private final AtomicLongArray versions = new AtomicLongArray(ROWS);
    private final Set<Integer> inserted = ConcurrentHashMap.newKeySet();
    private final AtomicInteger nextId = new AtomicInteger(ROWS);
    private final AtomicLong lastSpare = new AtomicLong();
    private final Map<Thread, Row> views = new ConcurrentHashMap<>();

    Table(Subject subject) {
        this.subject = subject;
    }

    static int slotOf(int id) {
        return id < ROWS ? id : ROWS + id % ROWS;
    }

    /** Returns null if there is no such row. */
    Row committed(int id) {
        if (id < ROWS) {
            return new Row(subject, id, versions.get(id));
        }
        return inserted.contains(id) ? new Row(subject, id, id) : null;
    }

    int nextId() {
        return nextId.get();
    }

    int takeId() {
        return nextId.getAndIncrement();
    }

    List<Integer> ids() {
        return late(Stream.concat(IntStream.range(0, ROWS).boxed(), inserted.stream())
                .toList());
    }

    Row select(int id) {
        return late(visible(id));
    }

    /** Takes the keys of this thread's tenant. */
    Map<Integer, Row> selectAll(Collection<Integer> keys) {
        Map<Integer, Row> rows = new HashMap<>();
        keys.forEach(key -> rows.compute(key, (same, none) -> visible(Tenants.idOf(subject, key))));
        return late(rows);
    }

    /** Each fallback has a lower version than the last, so that one which was cached shows. */
    Row spare(int id) {
        return new Row(subject, id, lastSpare.decrementAndGet());
    }

    long lastSpare() {
        return lastSpare.get();
    }

    /** Updates or inserts the row. */
    Row write(int id) {
        return late(commit(id));
    }

    /** Updates all rows, and inserts one. */
    List<Row> writeAll() {
        return late(IntStream.concat(IntStream.range(0, ROWS), IntStream.of(takeId()))
                .mapToObj(this::commit)
                .toList());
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

    boolean hasThisThreadWritten() {
        Row view = views.get(Thread.currentThread());
        return view != null && view.version() == Row.UNCOMMITTED;
    }

    private Row visible(int id) {
        Row view = views.get(Thread.currentThread());
        return view != null && view.id() == id ? view : committed(id);
    }

    Row commit(int id) {
        if (id < ROWS) {
            return new Row(subject, id, versions.incrementAndGet(id));
        }
        inserted.add(id);
        return committed(id);
    }

    static <T> T late(T answer) {
        Random random = ThreadLocalRandom.current();
        LockSupport.parkNanos(random.nextInt(random.nextInt(16) == 0 ? 30_000_000 : 1_000_000));
        return answer;
    }
}
