package io.tieredcache.servers.suite.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.math.BigDecimal;

@Dependent
public class EntitiesIT {
    @Inject
    Purchases purchases;

    @Inject
    Loads loads;

    @InEachServer
    public void aMissAndAHitGiveTheSameDetachedCopy() {
        String id = purchases.create();

        assertWhole(id);
        assertWhole(id);

        assertThat(loads.of(id)).isOne();
    }

    @InEachServer
    public void aCallerCannotChangeWhatTheNextGets() {
        String id = purchases.create();

        purchases.find(id).getLines().clear();
        purchases.find(id).getLines().clear();

        assertWhole(id);
        assertThat(loads.of(id)).isOne();
    }

    public void assertWhole(String id) {
        Purchase purchase = purchases.find(id);
        assertThat(purchase.getCustomer().getName()).isEqualTo("buyer");
        assertThat(purchase.getCustomer()).isExactlyInstanceOf(Customer.class);
        assertThat(purchase.getLines())
                .extracting(Line::getPrice)
                .containsExactly(new BigDecimal("1.50"), new BigDecimal("20.00"));
        assertThat(purchase.getLines())
                .allSatisfy(line -> assertThat(line.getPurchase()).isSameAs(purchase));
        assertThatThrownBy(() -> assertThat(purchase.getPayer().getName()).isNotNull())
                .hasMessageContaining("loaded");
        assertThatThrownBy(() ->
                        assertThat(purchase.getCustomer().getPurchases().size()).isPositive())
                .hasMessageContaining("loaded");
    }
}
