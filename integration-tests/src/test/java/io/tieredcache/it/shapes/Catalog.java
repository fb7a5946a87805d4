package io.tieredcache.it.shapes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.it.support.Rows;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Single, batch and asynchronous methods over shared caches. It notes the keys that each batch is given. */
@ApplicationScoped
public class Catalog {
    private final Queue<List<String>> batches = new ConcurrentLinkedQueue<>();

    @Inject
    Rows rows;

    @TieredCached(name = "products")
    public Optional<String> find(String id) {
        return Optional.ofNullable(rows.read(id));
    }

    @TieredBatch(name = "products")
    public Map<String, String> findAll(Collection<String> ids) {
        return read(ids);
    }

    @TieredBatch(name = "products")
    public CompletionStage<Map<String, String>> findAllLater(Set<String> ids) {
        return completedFuture(read(ids));
    }

    @TieredEvict(name = "products")
    public void change(@CacheKey String id, String value) {
        rows.put(id, value);
    }

    @TieredBatch(name = "hot")
    @HotKey(shards = 4)
    @DualKey
    public Map<String, String> findHot(List<String> ids) {
        return read(ids);
    }

    @TieredEvict(name = "hot")
    public void changeHot(@CacheKey String id, String value) {
        rows.put(id, value);
    }

    /** Returns the batches since the last call. */
    public List<List<String>> takeBatches() {
        return Stream.generate(batches::poll).takeWhile(batch -> batch != null).toList();
    }

    private Map<String, String> read(Collection<String> ids) {
        batches.add(List.copyOf(ids));
        Map<String, String> found = new HashMap<>();
        ids.forEach(id -> found.compute(id, (same, none) -> rows.read(id)));
        return found;
    }
}
