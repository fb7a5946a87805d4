package io.tieredcache.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** One walk through both tiers on two nodes. */
class TiersIT {
    private static final Map<Long, Integer> PRICES = new ConcurrentHashMap<>();
    private static final AtomicInteger LOADS = new AtomicInteger();

    @AutoClose
    private final RedisServer redis = RedisServer.start();

    public record Product(long id, int price) {}

    @ApplicationScoped
    public static class Catalog {
        @TieredCached(name = "products", secondEvictDelay = "0")
        @HotKey(shards = 4)
        @DualKey
        public Optional<Product> find(long id) {
            LOADS.incrementAndGet();
            return Optional.ofNullable(PRICES.get(id)).map(price -> new Product(id, price));
        }

        @TieredEvict(name = "products")
        public void reprice(@CacheKey long id, int price) {
            PRICES.put(id, price);
        }

        @TieredPut(name = "products", key = "product.id")
        public Product save(Product product) {
            PRICES.put(product.id(), product.price());
            return product;
        }
    }

    @Test
    void aValueComesFromTheMethodThenRedisThenCaffeineUntilItIsChanged() {
        CdiNode.Builder shop = CdiNode.with(Catalog.class).redis(redis.uri(), "shop");
        try (CdiNode a = shop.start();
                CdiNode b = shop.start()) {
            Catalog onA = a.bean(Catalog.class);
            Catalog onB = b.bean(Catalog.class);
            PRICES.put(1L, 10);

            assertThat(onA.find(1)).contains(new Product(1, 10));
            assertThat(onB.find(1)).contains(new Product(1, 10));
            assertThat(onB.find(1)).contains(new Product(1, 10));
            assertThat(LOADS).hasValue(1);
            assertThat(b.bean(TieredCaches.class).statistics("products"))
                    .satisfies(figures -> assertThat(figures.redisHits()).isOne())
                    .satisfies(figures -> assertThat(figures.localHits()).isOne());
            assertThat(redis.admin().keys("shop:{products:1}*"))
                    .containsOnly("shop:{products:1}", "shop:{products:1}_backup");

            onA.reprice(1, 20);
            assertThat(onA.find(1)).contains(new Product(1, 20));
            await().untilAsserted(() -> assertThat(onB.find(1)).contains(new Product(1, 20)));
            assertThat(LOADS).hasValue(2);

            onB.save(new Product(1, 30));
            assertThat(onB.find(1)).contains(new Product(1, 30));
            await().untilAsserted(() -> assertThat(onA.find(1)).contains(new Product(1, 30)));
            assertThat(LOADS).hasValue(2);
        }
    }
}
