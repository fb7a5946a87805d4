package io.tieredcache.servers.suite.data;

import static io.tieredcache.servers.suite.Loads.newKey;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.util.List;

@Stateless
public class Purchases {
    @PersistenceContext
    EntityManager entities;

    @Inject
    Loads loads;

    public String create() {
        Customer customer = new Customer(newKey(), "buyer");
        Customer payer = new Customer(newKey(), "payer");
        Purchase purchase = new Purchase(newKey(), customer, payer);
        List.of(customer, payer, purchase, new Line(purchase, "1.50"), new Line(purchase, "20.00"))
                .forEach(entities::persist);
        return purchase.getId();
    }

    /** Loads the customer and the lines, but neither the payer nor the customer's other purchases. */
    @TieredCached(name = "purchases")
    public Purchase find(String id) {
        loads.next(id);
        Purchase purchase = entities.find(Purchase.class, id);
        assertThat(purchase.getCustomer().getName()).isNotEmpty();
        purchase.getLines().forEach(line -> assertThat(line.getPurchase()).isNotNull());
        return purchase;
    }
}
