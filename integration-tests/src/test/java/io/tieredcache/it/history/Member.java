package io.tieredcache.it.history;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Narayana;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Supplier;

/** One node of the application. */
final class Member implements AutoCloseable {
    static final int COUNT = 3;
    static final long REDIS_TIMEOUT_MILLIS = 500;

    final int number;
    private final CdiNode node;
    private final Map<Subject, Rows> rows = new EnumMap<>(Subject.class);
    private final TieredCaches caches;
    private final Boundary boundary;

    /** Where transactions begin and end. */
    @ApplicationScoped
    public static class Boundary {
        @Transactional
        public <T> T run(Supplier<T> work) {
            return work.get();
        }
    }

    Member(int number, Site site, Map<Subject, Table> tables) {
        CdiNode.Builder builder = CdiNode.with(Boundary.class)
                .weld(Narayana::install)
                .set("tieredcache.namespace", Site.NAMESPACE)
                .set("tieredcache.redis.timeout", REDIS_TIMEOUT_MILLIS + "ms");
        site.connect(number, builder);
        tables.keySet().forEach(subject -> subject.configure(builder));
        this.number = number;
        node = builder.start();
        caches = node.bean(TieredCaches.class);
        boundary = node.bean(Boundary.class);
        tables.forEach((subject, table) -> {
            rows.put(subject, node.bean(subject.bean));
            rows(subject).use(table);
        });
    }

    Rows rows(Subject subject) {
        return rows.get(subject);
    }

    <T> T inTransaction(Supplier<T> work) {
        return boundary.run(work);
    }

    CacheStatistics statistics(Subject subject) {
        return caches.statistics(subject.cache());
    }

    @Override
    public void close() {
        node.close();
    }
}
