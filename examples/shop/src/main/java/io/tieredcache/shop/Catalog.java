package io.tieredcache.shop;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The shop's queries and its one update. The annotations are all that it knows of caching. */
@ApplicationScoped
public class Catalog {

    @PersistenceContext
    @SuppressWarnings("NullAway.Init") // The container injects it.
    private EntityManager entities;

    /** An unknown id is cached too, so asking for it again costs no query. */
    @TieredCached(name = "products")
    public Optional<Product> find(long id) {
        return entities
                .createQuery("select p from Product p left join fetch p.skus where p.id = :id", Product.class)
                .setParameter("id", id)
                .getResultList()
                .stream()
                .findFirst();
    }

    /**
     * A slow query behind a few keys that every visitor reads. {@code @HotKey} spreads those reads over a Redis Cluster,
     * and {@code @DualKey} serves the last list while the next one is computed.
     */
    @TieredCached(name = "best-sellers", ttl = "1m")
    @HotKey(shards = 8)
    @DualKey
    public List<BestSeller> bestSellers(Category category) {
        return entities.createQuery("""
                        select new io.tieredcache.shop.BestSeller(p.id, p.name, sum(s.sold))
                        from Product p join p.skus s
                        where p.category = :category
                        group by p.id, p.name
                        order by sum(s.sold) desc, p.id""", BestSeller.class)
                .setParameter("category", category)
                .setMaxResults(10)
                .getResultList();
    }

    /**
     * Changes a price. The product leaves the cache on every node when the transaction commits.
     *
     * @return whether the product exists
     */
    @Transactional
    @TieredEvict(name = "products")
    public boolean reprice(@CacheKey long id, BigDecimal price) {
        Product product = entities.find(Product.class, id);
        if (product == null) {
            return false;
        }
        product.setPrice(price);
        return true;
    }
}
