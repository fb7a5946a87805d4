package io.tieredcache.cdc.it;

import io.tieredcache.CacheTag;
import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.LocalDate;
import java.util.UUID;

/** Caches in which each load gives a new value, so a test sees exactly what has been evicted. */
@ApplicationScoped
public class Stamps {

    public enum Size {
        SMALL,
        LARGE
    }

    public record Listing(String region, int page) {}

    @TieredCached(name = "products")
    public UUID product(long id) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "names")
    public UUID name(String name) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "variants")
    public UUID variant(UUID product, Size size, LocalDate day, boolean gift) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "listings")
    public UUID listing(Listing listing) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "offers")
    @CacheTag(name = "brand", from = "brand")
    @CacheTag(name = "catalog")
    public UUID offer(int brand) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "deals")
    public UUID deal(String region) {
        return UUID.randomUUID();
    }

    @TieredCached(name = "markers")
    public UUID marker(int id) {
        return UUID.randomUUID();
    }
}
