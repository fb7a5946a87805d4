package io.tieredcache.it.history;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Narayana;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;

/** One node of the application, through all its restarts. */
final class Member implements AutoCloseable {
    static final int COUNT = 3;
    static final long REDIS_TIMEOUT_MILLIS = 500;

    final int number;
    private final CdiNode.Builder builder;
    private final Map<Subject, Rows> rows = new EnumMap<>(Subject.class);
    private final List<CacheStatistics> earlierLives = new ArrayList<>();

    /** Calls hold it for reading, and a restart for writing. */
    private final ReadWriteLock life = new ReentrantReadWriteLock();

    private CdiNode node;
    private TieredCaches caches;
    private Boundary boundary;

    Member(int number, Site site, Database database) {
        this.number = number;
        builder = CdiNode.with(Boundary.class, Tenants.class, Keys.Filtered.class, Keys.Scoped.class)
                .weld(Narayana::install)
                .weld(weld -> weld.addExtension(new Tailor())
                        .addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                                event -> event.addBean().types(Database.class).createWith(context -> database))))
                .set("tieredcache.namespace", Site.NAMESPACE)
                .set("tieredcache.redis.timeout", REDIS_TIMEOUT_MILLIS + "ms");
        site.connect(number, builder);
        Subject.ALL.forEach(subject -> subject.configure(builder));
        // One node refuses often, and the others queue.
        builder.set("tieredcache.cache.limited.max-queued-loads", number);
        start();
    }

    /** Waits for the node to be up, and keeps it up for the calls. */
    void serve(Runnable calls) {
        life.readLock().lock();
        try {
            calls.run();
        } finally {
            life.readLock().unlock();
        }
    }

    /** Lets the calls under way end, as a server does. */
    void restart() {
        life.writeLock().lock();
        try {
            Subject.ALL.forEach(subject -> earlierLives.add(caches.statistics(subject.cache())));
            node.close();
            start();
        } finally {
            life.writeLock().unlock();
        }
    }

    Rows rows(Subject subject) {
        return rows.get(subject);
    }

    TieredCaches caches() {
        return caches;
    }

    <T> T inTransaction(Supplier<T> work) {
        return boundary.run(work);
    }

    /** False while the node restarts, too. */
    boolean queuesNoEvictions(Subject subject) {
        if (!life.readLock().tryLock()) {
            return false;
        }
        try {
            return caches.statistics(subject.cache()).queuedEvictions() == 0;
        } finally {
            life.readLock().unlock();
        }
    }

    Stream<CacheStatistics> statistics() {
        return Stream.concat(
                earlierLives.stream(), Subject.ALL.stream().map(subject -> caches.statistics(subject.cache())));
    }

    @Override
    public void close() {
        node.close();
    }

    private void start() {
        node = builder.start();
        caches = node.bean(TieredCaches.class);
        boundary = node.bean(Boundary.class);
        Subject.ALL.forEach(subject -> rows.put(subject, node.bean(subject.bean)));
    }
}
