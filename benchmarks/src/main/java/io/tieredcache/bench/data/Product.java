package io.tieredcache.bench.data;

import java.util.List;
import java.util.stream.IntStream;

/** A deeply immutable product. */
public record Product(long id, String name, String description, long brand, List<Sku> skus) {
    public record Sku(String code, String colour, String size, long priceCents, int stock, boolean active) {}

    public Product {
        skus = List.copyOf(skus);
    }

    /** With 8 SKUs it is about 1 KB of JSON; each one adds about 107 bytes. */
    public static Product of(long id, int skus) {
        return new Product(
                id,
                "Trail jacket " + id,
                "A light shell for wet days in the hills, with taped seams, two pockets and a hood. Model " + id,
                id % 64,
                IntStream.range(0, skus).mapToObj(number -> sku(id, number)).toList());
    }

    private static Sku sku(long id, int number) {
        return new Sku(
                "SKU-" + (1_000_000 + id % 1_000_000) + "-" + (10_000 + number),
                "green-" + number % 8,
                "EU" + (40 + number % 8),
                12_900 + number,
                100 + number % 50,
                true);
    }
}
