package io.tieredcache.it.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredPut;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;
import jakarta.transaction.Transactional;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Hibernate changes an entity after the method has returned, when the commit flushes it. */
class EntityPutIT extends OnSite {
    private SessionFactory sessions;
    private Store writing;
    private Prices writer;
    private Prices reader;

    @Entity
    @Table(name = "price")
    public static class Price {
        @Id
        int id;

        int amount;

        @Version
        int revision;
    }

    @ApplicationScoped
    @Transactional
    public static class Prices {
        private SessionFactory sessions;

        public void use(SessionFactory factory) {
            sessions = factory;
        }

        @TieredCached(name = "entities")
        public Price find(int id) {
            return sessions.getCurrentSession().find(Price.class, id);
        }

        @TieredPut(name = "entities")
        public Price reprice(@CacheKey int id, int amount) {
            Price price = sessions.getCurrentSession().find(Price.class, id);
            price.amount = amount;
            return price;
        }
    }

    @BeforeAll
    void startHibernate() {
        Configuration configuration = new Configuration()
                .addAnnotatedClass(Price.class)
                .setProperty("hibernate.transaction.coordinator_class", "jta")
                .setProperty("hibernate.transaction.jta.platform", "JBossTS")
                .setProperty("hibernate.current_session_context_class", "jta")
                .setProperty("jakarta.persistence.validation.mode", "none");
        configuration.getProperties().put("hibernate.connection.datasource", database.pool());
        sessions = configuration.buildSessionFactory();
        writing = nodeWithPrices();
        writer = writing.node().bean(Prices.class);
        reader = nodeWithPrices().node().bean(Prices.class);
    }

    @AfterAll
    void stopHibernate() {
        sessions.close();
    }

    @Test
    void theEntryHasTheVersionThatTheCommitWrote() {
        int id = database.add(1);

        writer.reprice(id, 2);
        database.write(id, 99);

        assertThat(reader.find(id)).extracting("amount", "revision").containsExactly(2, 1);
    }

    @Test
    void theEntryHasWhatTheTransactionChangedAfterThePut() {
        int id = database.add(1);

        writing.inTransaction(() -> writer.reprice(id, 2).amount = 3);

        assertThat(database.select(id)).isEqualTo(3);
        database.write(id, 99);
        assertThat(reader.find(id).amount).isEqualTo(3);
    }

    @Test
    void theWriterReadsAChangeThatIsNotFlushedYet() {
        int id = database.add(1);
        assertThat(writer.find(id).amount).isEqualTo(1);
        try (OpenTransaction transaction = new OpenTransaction(writing)) {
            transaction.run(() -> writer.reprice(id, 2));

            assertThat(transaction.run(() -> writer.find(id)).amount).isEqualTo(2);
            assertThat(writer.find(id).amount).isEqualTo(1);
            transaction.rollBack();
        }
        assertThat(reader.find(id)).extracting("amount", "revision").containsExactly(1, 0);
    }

    private Store nodeWithPrices() {
        Store store = site.start(node -> node.weld(weld -> weld.addBeanClass(Prices.class)));
        store.node().bean(Prices.class).use(sessions);
        return store;
    }
}
