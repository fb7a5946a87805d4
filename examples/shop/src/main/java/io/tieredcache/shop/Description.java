package io.tieredcache.shop;

import io.tieredcache.shop.tables.Category;
import java.util.List;

/** The part of a product page that is costly to compute and seldom changes. */
public record Description(
        long id,
        String name,
        String brand,
        Category category,
        String summary,
        Rating rating,
        List<Link> boughtTogether) {

    public record Rating(double stars, long reviews) {}

    public record Link(long id, String name) {}
}
