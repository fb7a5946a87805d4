package io.tieredcache.it.writes;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import java.util.function.Supplier;

/** One node of the application. */
record Store(CdiNode node, Shelf shelf, Boundary boundary) {

    Store(CdiNode node) {
        this(node, node.bean(Shelf.class), node.bean(Boundary.class));
    }

    Integer find(Kind kind, int id) {
        return kind == Kind.PLAIN ? shelf.findPlain(id) : shelf.findCopied(id);
    }

    Integer put(Kind kind, int id, Supplier<Integer> write) {
        return kind == Kind.PLAIN ? shelf.putPlain(id, write) : shelf.putCopied(id, write);
    }

    <T> T inTransaction(Supplier<T> work) {
        return boundary.run(work);
    }

    boolean isRunning() {
        return node.container().isRunning();
    }

    CacheStatistics statistics(Kind kind) {
        return node.bean(TieredCaches.class).statistics(kind.cache());
    }
}
