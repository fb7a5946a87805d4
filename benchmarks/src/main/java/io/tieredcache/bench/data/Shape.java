package io.tieredcache.bench.data;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/** A kind of value. Its size is that of its JSON. */
public enum Shape {
    PRODUCT(Product.class, id -> Product.of(id, 8)),
    MUTABLE_PRODUCT(MutableProduct.class, id -> MutableProduct.of(Product.of(id, 8))),
    PRICE(Price.class, id -> new Price(id, 12_900, "EUR")),
    PRODUCT_100_KB(Product.class, 64, id -> Product.of(id, 930)),
    PRODUCT_1_MB(Product.class, 8, id -> Product.of(id, 9_300)),
    TEXT(String.class, id -> ("<li class=\"größe\">" + id + "</li>\n").repeat(30)),
    NUMBERS(double[].class, id -> new SplittableRandom(id).doubles(128).toArray()),
    MAP(HashMap.class, Shape::attributes),
    INVOICE(Invoice.class, Invoice::of),
    TREE(Category.class, 1024, id -> Category.of(id + "/", 5));

    private final Class<?> type;
    private final int keys;

    @SuppressWarnings("ImmutableEnumChecker") // the functions have no state
    private final LongFunction<Object> maker;

    Shape(Class<?> type, LongFunction<Object> maker) {
        this(type, 4096, maker);
    }

    Shape(Class<?> type, int keys, LongFunction<Object> maker) {
        this.type = type;
        this.keys = keys;
        this.maker = maker;
    }

    public Class<?> type() {
        return type;
    }

    public Object valueOf(long id) {
        return maker.apply(id);
    }

    /** Returns the same random ids on each call. Their number is a power of two, and their values fit a local tier. */
    public long[] ids() {
        return new SplittableRandom(1)
                .longs(1_000_000, 1_000_000_000)
                .distinct()
                .limit(keys)
                .toArray();
    }

    private static Map<String, String> attributes(long id) {
        Map<String, String> attributes = new HashMap<>();
        for (int i = 0; i < 32; i++) {
            attributes.put("attribute-" + i, id + "-" + i);
        }
        return attributes;
    }
}
