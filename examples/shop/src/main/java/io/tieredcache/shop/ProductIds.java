package io.tieredcache.shop;

import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.function.Consumer;

/** The products that exist, for the Bloom filter and for a preload. */
@ApplicationScoped
@CacheName("products")
public class ProductIds implements KeySource<Long> {

    @PersistenceContext
    @SuppressWarnings("NullAway.Init") // The container injects it.
    private EntityManager entities;

    @Override
    public void forEachKey(Consumer<? super Long> sink) {
        entities.createQuery("select p.id from Product p order by p.id", Long.class)
                .getResultList()
                .forEach(sink);
    }
}
