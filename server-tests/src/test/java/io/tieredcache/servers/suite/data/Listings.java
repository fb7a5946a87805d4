package io.tieredcache.servers.suite.data;

import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.servers.suite.Loads;
import jakarta.ejb.Stateless;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads prices behind a Bloom filter, which its key source fills from the database. */
@Stateless
public class Listings {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Loads loads;

    @ApplicationScoped
    @CacheName("listings")
    public static class Keys implements KeySource<String> {
        @PersistenceContext
        EntityManager entities;

        private volatile String toPreload;

        @Override
        public void forEachKey(Consumer<? super String> sink) {
            entities.createQuery("SELECT p.id FROM Price p", String.class)
                    .getResultList()
                    .forEach(sink);
        }

        @Override
        public void forEachKeyToPreload(Consumer<? super String> sink) {
            sink.accept(toPreload);
        }

        public void preloadOnly(String id) {
            toPreload = id;
        }
    }

    @TieredCached(name = "listings", bloomExpectedKeys = "10000")
    public Optional<Integer> find(String id) {
        loads.next(id);
        return Optional.ofNullable(entities.find(Price.class, id)).map(Price::getAmount);
    }

    @TieredEvict(name = "listings")
    public void add(String id) {
        entities.persist(new Price(id, 3));
    }
}
