package io.tieredcache.shop;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.shop.Offer.Variant;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Prices and stock. */
@ApplicationScoped
public class Offers {

    @PersistenceContext
    @SuppressWarnings("NullAway.Init") // The container injects it.
    private EntityManager entities;

    @TieredCached(name = "offers")
    public Optional<Offer> find(long productId) {
        List<Object[]> rows = entities.createQuery("""
                        select p.amount, s.id, s.variant, sum(k.quantity)
                        from Price p, Sku s, Stock k
                        where p.productId = :id and s.productId = p.productId and k.skuId = s.id
                        group by p.amount, s.id, s.variant
                        order by s.id""", Object[].class)
                .setParameter("id", productId)
                .getResultList();
        List<Variant> skus = rows.stream()
                .map(row -> new Variant((Long) row[1], (String) row[2], ((Number) row[3]).longValue()))
                .toList();
        return rows.stream().findFirst().map(row -> new Offer((BigDecimal) row[0], skus));
    }

    /**
     * Changes a price. The offer leaves the cache on every node when the transaction commits.
     *
     * @return whether the product exists
     */
    @Transactional
    @TieredEvict(name = "offers")
    public boolean reprice(@CacheKey long productId, BigDecimal price) {
        int changed = entities.createQuery("update Price p set p.amount = :price where p.productId = :id")
                .setParameter("price", price)
                .setParameter("id", productId)
                .executeUpdate();
        return changed > 0;
    }
}
