package io.tieredcache.servers.scoped;

import io.tieredcache.TieredCached;
import io.tieredcache.servers.ejb.Offer;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.UUID;

/** Returns a subtype that only the web module's class loader has. */
@ApplicationScoped
public class Coupons {
    public record Coupon(UUID code) implements Offer {}

    @TieredCached(name = "offers")
    public Offer offer(String key) {
        return new Coupon(UUID.randomUUID());
    }
}
