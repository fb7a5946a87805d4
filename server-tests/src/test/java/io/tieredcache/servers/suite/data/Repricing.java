package io.tieredcache.servers.suite.data;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredEvict;
import jakarta.ejb.ApplicationException;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;

/** Raises a price to 2, under each of the rules by which an EJB's transaction ends. */
@Stateless
public class Repricing {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Prices prices;

    /** An application exception, after which the container commits. */
    public static class Notice extends Exception {
        private static final long serialVersionUID = 1L;
    }

    @ApplicationException(rollback = true)
    public static class Veto extends Exception {
        private static final long serialVersionUID = 1L;
    }

    @TieredEvict(name = "prices")
    public void raiseAndThrow(@CacheKey String id, Exception failure) throws Exception {
        entities.find(Price.class, id).setAmount(2);
        entities.flush();
        throw failure;
    }

    @TieredEvict(name = "prices")
    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public void raiseApart(String id) {
        entities.find(Price.class, id).setAmount(2);
    }

    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public int amountApart(String id) {
        return prices.amount(id);
    }
}
