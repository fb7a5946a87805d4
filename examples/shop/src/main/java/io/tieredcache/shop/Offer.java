package io.tieredcache.shop;

import java.math.BigDecimal;
import java.util.List;

/** The part of a product page that is cheap to read and often changes. */
public record Offer(BigDecimal price, List<Variant> skus) {

    public record Variant(long id, String name, long inStock) {}
}
