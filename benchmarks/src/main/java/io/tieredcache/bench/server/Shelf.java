package io.tieredcache.bench.server;

import io.tieredcache.TieredCached;
import io.tieredcache.bench.data.Database;
import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.subject.BareCached;
import jakarta.enterprise.context.ApplicationScoped;

/** The same values through TieredCache and through the bare interceptor. */
@ApplicationScoped
public class Shelf {
    private final Database database = new Database(Shape.PRODUCT);

    @TieredCached(name = "products")
    public Product cached(long id) {
        return (Product) database.load(id);
    }

    @BareCached
    public Product bare(long id) {
        return (Product) database.load(id);
    }

    public long loads() {
        return database.loads();
    }
}
