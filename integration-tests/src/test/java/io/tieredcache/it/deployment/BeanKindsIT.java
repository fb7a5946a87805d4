package io.tieredcache.it.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.SessionScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Specializes;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Inject;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jboss.weld.context.bound.BoundLiteral;
import org.jboss.weld.context.bound.BoundSessionContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Beans that are unusual but sound deploy without a warning, and are cached. */
@TestInstance(PER_CLASS)
class BeanKindsIT {
    @AutoClose
    private final Log log = Log.capture();

    @AutoClose
    private final CdiNode node = CdiNode.with(
                    Tickets.class,
                    Special.class,
                    Disabled.class,
                    Basket.class,
                    Defaulting.class,
                    Left.class,
                    Right.class,
                    Early.class,
                    Producing.class)
            .start();

    private final List<String> warnings = log.warnings();

    @ApplicationScoped
    public static class Tickets {
        @TieredCached(name = "tickets")
        public UUID draw(long id) {
            return UUID.randomUUID();
        }
    }

    @Specializes
    @ApplicationScoped
    public static class Special extends Tickets {}

    /** Its other value type is no mistake while it is not selected. */
    @Alternative
    @ApplicationScoped
    public static class Disabled {
        @TieredCached(name = "tickets")
        public String draw(long id) {
            return "";
        }
    }

    @SessionScoped
    public static class Basket implements Serializable {
        private static final long serialVersionUID = 1L;

        @Inject
        @CacheName("tickets")
        @SuppressWarnings("serial")
        TieredCache<Long, UUID> tickets;

        @TieredCached
        public UUID draw() {
            return UUID.randomUUID();
        }
    }

    public interface WithDefault {
        @TieredCached
        default UUID draw() {
            return UUID.randomUUID();
        }
    }

    @ApplicationScoped
    public static class Defaulting implements WithDefault {}

    public abstract static class Repository<K> {
        @TieredCached
        public UUID draw(K key) {
            return UUID.randomUUID();
        }
    }

    @ApplicationScoped
    public static class Left extends Repository<Long> {}

    @ApplicationScoped
    public static class Right extends Repository<Long> {}

    @ApplicationScoped
    public static class Early {
        private final List<UUID> drawn = new ArrayList<>();

        @Inject
        Tickets tickets;

        @PostConstruct
        void create() {
            drawn.add(tickets.draw(0));
        }

        void start(@Observes Startup event) {
            drawn.add(tickets.draw(0));
        }

        public List<UUID> drawn() {
            return drawn;
        }
    }

    @ApplicationScoped
    @TieredCached
    public static class Producing {
        @Produces
        public Supplier<String> produce() {
            return () -> "produced";
        }

        public UUID draw() {
            return UUID.randomUUID();
        }
    }

    @Test
    void deploymentWarnsOfNothing() {
        assertThat(warnings).isEmpty();
    }

    @Test
    void aSpecializingBeanInheritsItsCache() {
        assertThat(node.bean(Special.class).draw(1))
                .isEqualTo(node.bean(Tickets.class).draw(1));
    }

    @Test
    void twoSessionsOfAPassivatingBeanShareEntries() {
        assertThat(drawInANewSession()).isEqualTo(drawInANewSession());
    }

    private UUID drawInANewSession() {
        BoundSessionContext session = node.container()
                .select(BoundSessionContext.class, BoundLiteral.INSTANCE)
                .get();
        Map<String, Object> storage = new HashMap<>();
        session.associate(storage);
        session.activate();
        try {
            return node.bean(Basket.class).draw();
        } finally {
            session.deactivate();
            session.dissociate(storage);
        }
    }

    @Test
    void aDefaultMethodIsCached() {
        assertThat(node.bean(Defaulting.class).draw())
                .isEqualTo(node.bean(WithDefault.class).draw());
    }

    @Test
    void twoBeansThatInheritOneMethodHaveACacheEach() {
        assertThat(node.bean(Left.class).draw(1L))
                .isEqualTo(node.bean(Left.class).draw(1L))
                .isNotEqualTo(node.bean(Right.class).draw(1L));
    }

    @Test
    void callsDuringStartUpAreCached() {
        assertThat(node.bean(Early.class).drawn())
                .hasSize(2)
                .containsOnly(node.bean(Tickets.class).draw(0));
    }

    @Test
    void aClassAnnotationLeavesAProducerAlone() {
        assertThat(node.container()
                        .select(new TypeLiteral<Supplier<String>>() {})
                        .get()
                        .get())
                .isEqualTo("produced");
        assertThat(node.bean(Producing.class).draw())
                .isEqualTo(node.bean(Producing.class).draw());
    }
}
