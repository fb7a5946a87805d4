package io.tieredcache.servers.suite.data;

import static io.tieredcache.servers.suite.Loads.newKey;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.servers.suite.Loads;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

@Stateless
public class Prices {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Loads loads;

    /** Adds a row with the amount 1, and returns its id. */
    public String create() {
        Price price = new Price(newKey(), 1);
        entities.persist(price);
        return price.getId();
    }

    @TieredCached(name = "prices")
    public int amount(String id) {
        loads.next(id);
        return uncached(id);
    }

    public int uncached(String id) {
        return entities.find(Price.class, id).getAmount();
    }

    @TieredEvict(name = "prices")
    public void raise(String id) {
        Price price = entities.find(Price.class, id);
        price.setAmount(price.getAmount() + 1);
        entities.flush();
    }

    @TieredPut(name = "prices")
    public int set(@CacheKey String id, int amount) {
        entities.find(Price.class, id).setAmount(amount);
        return amount;
    }
}
