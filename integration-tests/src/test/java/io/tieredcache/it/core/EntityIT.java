package io.tieredcache.it.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A Hibernate entity with a loaded association, unloaded ones and a back reference. */
class EntityIT {
    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final SessionFactory database = new Configuration()
            .addAnnotatedClass(Invoice.class)
            .addAnnotatedClass(Line.class)
            .addAnnotatedClass(Payer.class)
            .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
            .setProperty("hibernate.hbm2ddl.auto", "create")
            .setProperty("hibernate.generate_statistics", "true")
            .setProperty("hibernate.session.events.log", "false")
            .setProperty("jakarta.persistence.validation.mode", "none")
            .buildSessionFactory();

    @AutoClose
    private final EntityManager entities = database.createEntityManager();

    @Entity(name = "Invoice")
    public static class Invoice {
        @Id
        long id;

        @OneToMany(mappedBy = "invoice")
        List<Line> lines = new ArrayList<>();

        @ElementCollection
        Set<String> reminders = new HashSet<>();

        @ManyToOne(fetch = FetchType.LAZY)
        Payer payer;
    }

    @Entity(name = "Line")
    public static class Line {
        @Id
        long id;

        String article;

        @ManyToOne
        Invoice invoice;
    }

    @Entity(name = "Payer")
    public static class Payer {
        @Id
        private long id;

        private String name = "Ada";

        public String getName() {
            return name;
        }
    }

    @ApplicationScoped
    public static class Invoices {
        @Inject
        EntityManager entities;

        @TieredCached(name = "invoices")
        public Invoice find(long id) {
            return entities.createQuery("select i from Invoice i join fetch i.lines where i.id = :id", Invoice.class)
                    .setParameter("id", id)
                    .getSingleResult();
        }
    }

    @BeforeEach
    void insertAnInvoice() {
        Invoice invoice = new Invoice();
        invoice.id = 1;
        invoice.payer = new Payer();
        invoice.reminders.add("first");
        Line line = new Line();
        line.article = "boots";
        line.invoice = invoice;
        database.inTransaction(session -> List.of(invoice.payer, invoice, line).forEach(session::persist));
        database.getStatistics().clear();
    }

    @Test
    void missAndHitsGiveTheSameDetachedCopyWhoseUnloadedPartsNeverLookEmpty() {
        CdiNode.Builder node = site.node(Invoices.class)
                .weld(weld -> weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                        event -> event.addBean().types(EntityManager.class).createWith(context -> entities))));
        Invoices a = site.start(node).bean(Invoices.class);
        Invoices b = site.start(node).bean(Invoices.class);

        for (Invoices invoices : List.of(a, a, b, b)) {
            Invoice invoice = invoices.find(1);

            assertThat(invoice).isExactlyInstanceOf(Invoice.class);
            assertThat(entities.contains(invoice)).isFalse();
            assertThat(invoice.lines).singleElement().satisfies(line -> {
                assertThat(line.article).isEqualTo("boots");
                assertThat(line.invoice).isSameAs(invoice);
            });
            assertThatIllegalStateException().isThrownBy(invoice.reminders::isEmpty);
            assertThatIllegalStateException().isThrownBy(invoice.payer::getName);
            invoice.lines.get(0).article = "changed by a caller";
        }
        assertThat(database.getStatistics().getPrepareStatementCount()).isOne();
    }
}
