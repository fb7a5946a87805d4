package io.tieredcache.servers.suite.data;

import io.tieredcache.TieredEvict;
import jakarta.annotation.Resource;
import jakarta.ejb.Remove;
import jakarta.ejb.Stateful;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.UserTransaction;

/** Manages a transaction that lasts through several calls. */
@Stateful
@TransactionManagement(TransactionManagementType.BEAN)
public class HandRepricing {
    @PersistenceContext
    EntityManager entities;

    @Resource
    UserTransaction transaction;

    @TieredEvict(name = "prices")
    public void beginAndRaise(String id) throws Exception {
        transaction.begin();
        entities.find(Price.class, id).setAmount(2);
        entities.flush();
    }

    @Remove
    public void commit() throws Exception {
        transaction.commit();
    }
}
