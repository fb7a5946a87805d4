package io.tieredcache.shop;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.shop.Description.Link;
import io.tieredcache.shop.Description.Rating;
import io.tieredcache.shop.tables.Category;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The costly queries. The annotations are all that it knows of caching. */
@ApplicationScoped
public class Catalog {
    private static final int LINKS = 4;

    @PersistenceContext
    @SuppressWarnings("NullAway.Init") // The container injects it.
    private EntityManager entities;

    /** The Bloom filter answers for most unknown ids, and a cached null for the rest. */
    @TieredCached(name = "products")
    public Optional<Description> find(long id) {
        return Optional.ofNullable(describe(List.of(id)).get(id));
    }

    /** Shares its entries with {@link #find}. A preload uses it, at two queries a batch. */
    @TieredBatch(name = "products")
    public Map<Long, Description> findAll(Collection<Long> ids) {
        return describe(ids);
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
                        select new io.tieredcache.shop.BestSeller(p.id, p.name, count(line.id))
                        from Product p join OrderLine line on line.productId = p.id
                        where p.category = :category
                        group by p.id, p.name
                        order by count(line.id) desc, p.id""", BestSeller.class)
                .setParameter("category", category)
                .setMaxResults(10)
                .getResultList();
    }

    private Map<Long, Description> describe(Collection<Long> ids) {
        List<Object[]> rows = rows("""
                select p.id, p.name, b.name, p.category, p.summary, sum(r.stars), count(r.id)
                from Product p join Brand b on b.id = p.brandId left join Review r on r.productId = p.id
                where p.id in :ids
                group by p.id, p.name, b.name, p.category, p.summary""", ids);
        Map<Long, List<Link>> links = rows.isEmpty() ? Map.of() : boughtTogether(ids);
        Map<Long, Description> descriptions = new HashMap<>();
        for (Object[] row : rows) {
            long id = (Long) row[0];
            long reviews = ((Number) row[6]).longValue();
            double stars = reviews == 0 ? 0 : Math.round(10 * ((Number) row[5]).doubleValue() / reviews) / 10.0;
            descriptions.put(
                    id,
                    new Description(
                            id,
                            (String) row[1],
                            (String) row[2],
                            (Category) row[3],
                            (String) row[4],
                            new Rating(stars, reviews),
                            links.getOrDefault(id, List.of()).stream()
                                    .limit(LINKS)
                                    .toList()));
        }
        return descriptions;
    }

    /** For each product, those that share its orders; the most frequent first. */
    private Map<Long, List<Link>> boughtTogether(Collection<Long> ids) {
        return rows("""
                        select mine.productId, p.id, p.name
                        from OrderLine mine, OrderLine other, Product p
                        where mine.productId in :ids and other.orderId = mine.orderId
                          and other.productId <> mine.productId and p.id = other.productId
                        group by mine.productId, p.id, p.name
                        order by count(other.id) desc, p.id""", ids).stream()
                .collect(groupingBy(
                        row -> (Long) row[0], mapping(row -> new Link((Long) row[1], (String) row[2]), toList())));
    }

    private List<Object[]> rows(String query, Collection<Long> ids) {
        return entities.createQuery(query, Object[].class)
                .setParameter("ids", ids)
                .getResultList();
    }
}
