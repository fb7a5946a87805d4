package io.tieredcache.it.protection;

import io.tieredcache.it.support.Gate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;
import org.jboss.weld.environment.se.Weld;

/** Numbered rows, shared by all nodes: those below {@link #size}, and each tenant's inserts. */
public class Table {
    final AtomicLong reads = new AtomicLong();
    final AtomicInteger scans = new AtomicInteger();
    final Set<String> tenants = ConcurrentHashMap.newKeySet();
    volatile long size;

    private final Map<Optional<String>, Set<Long>> inserted = new ConcurrentHashMap<>();
    private final AtomicReference<Runnable> afterNextScan = new AtomicReference<>(() -> {});

    Table(long size) {
        this.size = size;
    }

    static String row(long id) {
        return (Tenants.current() == null ? "row " : Tenants.current() + "'s row ") + id;
    }

    String read(long id) {
        reads.incrementAndGet();
        return (id >= 0 && id < size) || inserted().contains(id) ? row(id) : null;
    }

    String insert(long id) {
        inserted().add(id);
        return row(id);
    }

    void scan(Consumer<? super Long> sink) {
        scans.incrementAndGet();
        Runnable after = afterNextScan.getAndSet(() -> {});
        LongStream.range(0, size).forEach(sink::accept);
        inserted().forEach(sink);
        after.run();
    }

    /** Runs once the next scan has listed its last row. */
    void afterNextScan(Runnable action) {
        afterNextScan.set(action);
    }

    Gate holdNextScan() {
        Gate gate = new Gate();
        afterNextScan(gate::pass);
        return gate;
    }

    void addTo(Weld weld) {
        weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                event -> event.addBean().types(Table.class).createWith(context -> this)));
    }

    private Set<Long> inserted() {
        return inserted.computeIfAbsent(Optional.ofNullable(Tenants.current()), first -> ConcurrentHashMap.newKeySet());
    }
}
