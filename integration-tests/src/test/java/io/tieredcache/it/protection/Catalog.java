package io.tieredcache.it.protection;

import io.tieredcache.CacheName;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeySource;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Boundary;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The {@link Table}, behind the caches {@code items} and, with shards and a backup, {@code deals}. */
@ApplicationScoped
public class Catalog {
    @Inject
    Table table;

    @ApplicationScoped
    @CacheName("items")
    public static class ItemKeys implements KeySource<Long> {
        @Inject
        Table table;

        @Override
        public void forEachKey(Consumer<? super Long> sink) {
            table.scan(sink);
        }

        @Override
        public Collection<String> scopes() {
            return table.tenants;
        }
    }

    @ApplicationScoped
    @CacheName("deals")
    public static class DealKeys implements KeySource<Long> {
        static final int ON_SALE = 20;

        @Inject
        Table table;

        @Override
        public void forEachKey(Consumer<? super Long> sink) {
            table.scan(sink);
        }

        @Override
        public void forEachKeyToPreload(Consumer<? super Long> sink) {
            LongStream.range(0, ON_SALE).forEach(sink::accept);
        }
    }

    static CdiNode.Builder node(Site site, Table table) {
        return site.node(Catalog.class, ItemKeys.class, DealKeys.class, Tenants.class, Boundary.class)
                .weld(table::addTo);
    }

    @TieredCached(name = "items")
    public String find(long id) {
        return table.read(id);
    }

    @TieredCached(name = "items")
    public Optional<String> lookUp(long id) {
        return Optional.ofNullable(table.read(id));
    }

    @TieredCached(name = "items")
    public CompletionStage<String> findLater(long id) {
        return CompletableFuture.completedFuture(table.read(id));
    }

    @TieredBatch(name = "items")
    public Map<Long, String> findAll(Collection<Long> ids) {
        Map<Long, String> found = new HashMap<>();
        ids.forEach(id -> found.computeIfAbsent(id, table::read));
        return found;
    }

    @TieredCached(name = "deals")
    @HotKey(shards = 4)
    @DualKey
    public String deal(long id) {
        return table.read(id);
    }

    @TieredEvict(name = "items")
    @TieredEvict(name = "deals")
    public void insert(long id) {
        table.insert(id);
    }

    @TieredPut(name = "items")
    public String save(long id) {
        return table.insert(id);
    }
}
