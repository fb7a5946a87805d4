package io.tieredcache.bench.subject;

import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.bench.data.Category;
import io.tieredcache.bench.data.Invoice;
import io.tieredcache.bench.data.MutableProduct;
import io.tieredcache.bench.data.Price;
import io.tieredcache.bench.data.Product;
import io.tieredcache.bench.data.Shape;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.Set;

/** TieredCache's annotated bean, with a subclass for each type of value. */
public abstract class Catalog<V> extends Loader {
    @TieredCached(name = Subject.CACHE)
    @SuppressWarnings("unchecked")
    public V find(long id) {
        return (V) database().load(id);
    }

    @TieredBatch(name = Subject.CACHE)
    @SuppressWarnings("unchecked")
    public Map<Long, V> findAll(Set<Long> ids) {
        return (Map<Long, V>) database().loadAll(ids);
    }

    @TieredEvict(name = Subject.CACHE)
    public void change(long id) {}

    static Class<? extends Catalog<?>> of(Shape shape) {
        return switch (shape) {
            case PRODUCT, PRODUCT_100_KB, PRODUCT_1_MB -> Products.class;
            case MUTABLE_PRODUCT -> MutableProducts.class;
            case PRICE -> Prices.class;
            case TEXT -> Texts.class;
            case NUMBERS -> Numbers.class;
            case MAP -> Maps.class;
            case INVOICE -> Invoices.class;
            case TREE -> Trees.class;
        };
    }

    @ApplicationScoped
    public static class Products extends Catalog<Product> {}

    @ApplicationScoped
    public static class MutableProducts extends Catalog<MutableProduct> {}

    @ApplicationScoped
    public static class Prices extends Catalog<Price> {}

    @ApplicationScoped
    public static class Texts extends Catalog<String> {}

    @ApplicationScoped
    public static class Numbers extends Catalog<double[]> {}

    @ApplicationScoped
    public static class Maps extends Catalog<Map<String, String>> {}

    @ApplicationScoped
    public static class Invoices extends Catalog<Invoice> {}

    @ApplicationScoped
    public static class Trees extends Catalog<Category> {}
}
