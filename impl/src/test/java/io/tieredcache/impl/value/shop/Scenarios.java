package io.tieredcache.impl.value.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.impl.key.PropertyPath;
import io.tieredcache.impl.value.Trips;
import io.tieredcache.impl.value.UnstorableValueException;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Each public method is a test, which EntitiesTest runs with its entity manager still open. */
public class Scenarios {
    private final EntityManagerFactory database;
    private final boolean woven;
    private final boolean hibernate;
    private final Trips<Purchase> purchases = trips(Purchase.class);

    public Scenarios(EntityManagerFactory database, boolean woven) {
        this.database = database;
        this.woven = woven;
        this.hibernate = database.getClass().getName().startsWith("org.hibernate");
        inSession(Scenarios::populate);
    }

    private static void populate(EntityManager session) {
        Address address = new Address();
        address.setCity("Oslo");
        Customer customer = new Customer();
        customer.setId(7);
        customer.setName("Ann");
        customer.setAddress(address);
        Courier courier = new Courier();
        courier.setId(8L);
        courier.setOwner(customer);
        Purchase purchase = new Purchase();
        purchase.setId(1L);
        purchase.setCustomer(customer);
        purchase.setCourier(courier);
        purchase.getTags().add("gift");
        purchase.getNotes().put("door", "back");
        Line line = new Line();
        line.setId(2L);
        line.setPurchase(purchase);
        purchase.getLines().add(line);
        Purchase bare = new Purchase();
        bare.setId(3L);
        Manual manual = new Manual();
        manual.setId(4L);
        manual.setContent("text");
        session.getTransaction().begin();
        List.of(customer, courier, purchase, line, bare, manual).forEach(session::persist);
        session.getTransaction().commit();
    }

    public void loadedAssociationsAndBackReferencesBecomePlainObjects() {
        inSession(session -> {
            Purchase purchase = session.find(Purchase.class, 1L);
            assertThat(purchase.getCustomer().getName()).isEqualTo("Ann");
            assertThat(purchase.getCourier().getOwner().getName()).isEqualTo("Ann");
            assertThat(purchase.getLines().get(0).getPurchase().getId()).isEqualTo(1);
            assertThat(purchase.getTags().size() + purchase.getNotes().size()).isEqualTo(2);
            for (Purchase hit : purchases.hits(purchase)) {
                assertThat(hit).isNotSameAs(purchase);
                assertThat(hit.getCustomer()).isExactlyInstanceOf(Customer.class);
                assertThat(hit.getCustomer().getAddress().getCity()).isEqualTo("Oslo");
                assertThat(hit.getCourier().getOwner()).isSameAs(hit.getCustomer());
                assertThat(hit.getLines()).isExactlyInstanceOf(ArrayList.class);
                assertThat(hit.getLines().get(0).getPurchase()).isSameAs(hit);
                assertThat(hit.getTags()).containsExactly("gift");
                assertThat(hit.getNotes()).isEqualTo(Map.of("door", "back"));
                hit.getCustomer().setName("Bob");
                hit.setCustomer(null);
                assertThat(hit.getCustomer()).isNull();
            }
            assertThat(purchase.getCustomer().getName()).isEqualTo("Ann");
        });
    }

    public void fetchedAssociationsCountAsLoadedBeforeAnyGetterRan() {
        inSession(session -> {
            Purchase purchase = session.createQuery(
                            "select p from Purchase p join fetch p.customer join fetch p.lines where p.id = 1",
                            Purchase.class)
                    .getSingleResult();
            for (Purchase hit : purchases.hits(purchase)) {
                assertThat(hit.getCustomer().getName()).isEqualTo("Ann");
                assertThat(hit.getLines()).hasSize(1);
                assertNotLoaded(() -> hit.getTags().isEmpty());
            }
        });
    }

    public void unloadedAssociationsThrowWhenTouchedAndStayUnloaded() {
        inSession(session -> {
            Purchase purchase = session.find(Purchase.class, 1L);
            List<Purchase> hits = new ArrayList<>(purchases.hits(purchase));
            hits.addAll(trips(Purchase.class).hits(hits.get(1)));
            for (Purchase hit : hits) {
                assertNotLoaded(() -> hit.getLines().size());
                assertNotLoaded(() -> hit.getTags().iterator());
                assertNotLoaded(() -> hit.getNotes().get("door"));
                assertNotLoaded(() -> hit.getCustomer().getName());
                assertNotLoaded(() -> hit.getCourier().getOwner());
                assertThat(hit.getCustomer()).hasToString("Customer (not loaded)");
                if (hibernate) {
                    assertThat(hit.getCustomer().getId()).isEqualTo(7);
                    assertThat(hit.getCourier().getId()).isEqualTo(8);
                } else {
                    assertNotLoaded(() -> hit.getCustomer().getId());
                }
            }
            for (String association : List.of("lines", "tags", "notes", "customer", "courier")) {
                assertThat(database.getPersistenceUnitUtil().isLoaded(purchase, association))
                        .as(association)
                        .isFalse();
            }
        });
    }

    public void aLazyPropertyThrowsWhenTouched() {
        inSession(session -> trips(Courier.class)
                .hits(session.find(Courier.class, 8L))
                .forEach(hit -> assertNotLoaded(() -> hit.getOwner().getName())));
    }

    public void anAbsentAssociationStaysNull() {
        inSession(session -> assertThat(purchases.hits(session.find(Purchase.class, 3L)))
                .allSatisfy(hit -> assertThat(hit.getCustomer()).isNull()));
    }

    public void anEntityWithAnUnloadedBasicAttributeIsUnstorable() {
        inSession(session -> {
            Manual manual = session.find(Manual.class, 4L);
            if (woven) {
                assertThatThrownBy(() -> trips(Manual.class).hits(manual))
                        .isInstanceOf(UnstorableValueException.class)
                        .hasMessageContaining("Manual.content");
            }
            assertThat(manual.getContent()).isEqualTo("text");
            assertThat(trips(Manual.class).hits(manual))
                    .allSatisfy(hit -> assertThat(hit.getContent()).isEqualTo("text"));
        });
    }

    public void aBareReferenceIsUnstorableButGivesItsIdToAKey() {
        inSession(session -> {
            Customer reference = session.getReference(Customer.class, 7L);
            assertThat(PropertyPath.resolve(Customer.class, List.of("id")).read(reference))
                    .isEqualTo(7L);
            assertThatThrownBy(() -> trips(Customer.class).hits(reference))
                    .isInstanceOf(UnstorableValueException.class)
                    .hasMessageContaining("never loaded");
            assertThat(reference.getName()).isEqualTo("Ann");
            assertThat(trips(Customer.class).hits(reference))
                    .allSatisfy(hit -> assertThat(hit.getName()).isEqualTo("Ann"));
        });
    }

    public record Results(List<Purchase> purchases) {}

    public void aQuerysOwnResultListIsStorable() {
        inSession(session -> assertThat(trips(Results.class)
                        .hits(new Results(session.createQuery("select p from Purchase p order by p.id", Purchase.class)
                                .getResultList())))
                .allSatisfy(
                        hit -> assertThat(hit.purchases).map(Purchase::getId).containsExactly(1L, 3L)));
    }

    private static void assertNotLoaded(ThrowingCallable touch) {
        assertThatIllegalStateException().isThrownBy(touch).withMessageContainingAll("was not loaded", "JOIN FETCH");
    }

    private static <T> Trips<T> trips(Class<T> type) {
        return Trips.of(type, Scenarios.class.getClassLoader());
    }

    private void inSession(Consumer<EntityManager> work) {
        try (EntityManager session = database.createEntityManager()) {
            work.accept(session);
        }
    }
}
