package io.tieredcache.it.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.it.support.Log;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which calls share an entry. It runs under weld-junit5, as a user's own test would. */
@EnableWeld
@TestInstance(PER_CLASS)
class KeysIT {
    @AutoClose
    private final SingleNode node = new SingleNode();

    @WeldSetup
    final WeldInitiator weld = node.with(Tickets.class, OtherTickets.class);

    @Inject
    Tickets tickets;

    @Inject
    OtherTickets otherTickets;

    @Inject
    TieredCaches caches;

    public record Customer(long id, String note) {}

    public record Order(Customer customer, String region) {}

    public static class Query {
        String text;

        Query(String text) {
            this.text = text;
        }

        @Override
        public String toString() {
            return "the same for all";
        }
    }

    /** Each run of a method gives a new ticket, so equal results mean a shared entry. */
    @ApplicationScoped
    public static class Tickets {
        @TieredCached
        public UUID first(long id) {
            return UUID.randomUUID();
        }

        @TieredCached
        public UUID first(int id) {
            return UUID.randomUUID();
        }

        @TieredCached
        public UUID second(long id) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "none")
        public UUID none() {
            return UUID.randomUUID();
        }

        @TieredCached(name = "pairs", localTtl = "0")
        public UUID pairInRedis(String left, String right) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "local-pairs")
        public UUID pair(String left, String right) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "marked")
        public UUID marked(@CacheKey String region, Object unrelated, @CacheKey int page) {
            return UUID.randomUUID();
        }

        @TieredCached(
                name = "paths",
                key = {"order.customer.id", "arg0.region"})
        public UUID byPath(Order order, @CacheKey String overridden) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "paths")
        public UUID byParts(Long customer, String region) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "queries")
        public UUID query(Query query) {
            return UUID.randomUUID();
        }

        @TieredCached(name = "groups")
        public UUID group(Set<String> names, int... numbers) {
            return UUID.randomUUID();
        }
    }

    @ApplicationScoped
    public static class OtherTickets {
        @TieredCached
        public UUID first(long id) {
            return UUID.randomUUID();
        }
    }

    @Test
    void methodsWithDefaultNamesAndEqualArgumentsShareNothing() {
        Supplier<List<UUID>> all =
                () -> List.of(tickets.first(1L), tickets.first(1), tickets.second(1L), otherTickets.first(1L));

        assertThat(all.get()).doesNotHaveDuplicates().isEqualTo(all.get());
        assertThat(caches.names()).contains(Tickets.class.getName() + ".first(long)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void argumentsThatWouldPrintAlikeAreDistinct(boolean inRedis) {
        String lengthy = "x".repeat(500);
        String[][] pairs = {
            {"a:b", "c"},
            {"a", "b:c"},
            {"a,b", "c"},
            {"a", "b,c"},
            {"a%2Cb", "c"},
            {null, "c"},
            {"null", "c"},
            {"~", "c"},
            {"", "c"},
            {"''", "c"},
            {" ", "c"},
            {"A", "c"},
            {"a", "c"},
            {"a", "c}_lease"},
            {"\ud800", "c"},
            {"?", "c"},
            {lengthy, "1"},
            {lengthy, "2"}
        };
        Supplier<List<UUID>> all = () -> Stream.of(pairs)
                .map(pair -> inRedis ? tickets.pairInRedis(pair[0], pair[1]) : tickets.pair(pair[0], pair[1]))
                .toList();

        assertThat(all.get()).doesNotHaveDuplicates().isEqualTo(all.get());
    }

    @Test
    void aKeyIsReadableInRedisAndItsTextCannotLeaveTheBraces() {
        tickets.pair("eu", "Köln");
        tickets.pair("}other:{", "\r\n");

        assertThat(node.redis.admin().keys("shop:{local-pairs:*"))
                .contains("shop:{local-pairs:eu,Köln}")
                .anyMatch(name -> name.contains("other"))
                .allMatch(name -> name.matches("shop:\\{local-pairs:[^{}\\s]{1,200}}"));
    }

    @Test
    void aMethodWithoutParametersHasOneEntry() {
        UUID ticket = tickets.none();
        assertThat(tickets.none()).isEqualTo(ticket);

        caches.evict("none");

        assertThat(tickets.none()).isNotEqualTo(ticket);
    }

    @Test
    void onlyTheMarkedParametersFormTheKey() {
        UUID ticket = tickets.marked("eu", new Object(), 1);

        assertThat(tickets.marked("eu", new Object(), 1)).isEqualTo(ticket);
        assertThat(List.of(ticket, tickets.marked("eu", null, 2), tickets.marked("us", null, 1)))
                .doesNotHaveDuplicates();
    }

    @Test
    void pathsOverrideMarkedParametersAndMatchPlainOnes() {
        UUID ticket = tickets.byPath(new Order(new Customer(7, "one"), "eu"), "x");

        assertThat(tickets.byPath(new Order(new Customer(7, "another"), "eu"), "y"))
                .isEqualTo(ticket);
        assertThat(tickets.byParts(7L, "eu")).isEqualTo(ticket);
        assertThat(tickets.byPath(new Order(new Customer(8, "one"), "eu"), "x")).isNotEqualTo(ticket);
    }

    @Test
    void aNullOnThePathIsANullPart() {
        assertThat(tickets.byPath(new Order(null, "eu"), "x")).isEqualTo(tickets.byParts(null, "eu"));
    }

    @Test
    void aClassIsAKeyByItsFieldsAtTheTimeOfTheCall() {
        Query query = new Query("boots");
        UUID ticket = tickets.query(query);

        query.text = "hats";

        assertThat(tickets.query(query)).isNotEqualTo(ticket);
        assertThat(tickets.query(new Query("boots"))).isEqualTo(ticket);
    }

    @Test
    void setsAndArraysAreKeysByTheirContent() {
        Set<String> descending = new TreeSet<>(Comparator.reverseOrder());
        descending.addAll(Set.of("a", "b"));
        UUID ticket = tickets.group(new TreeSet<>(Set.of("a", "b")), 1, 2);

        assertThat(tickets.group(descending, 1, 2)).isEqualTo(ticket);
        assertThat(tickets.group(descending, 2, 1)).isNotEqualTo(ticket);
    }

    @Test
    void anArgumentTooLargeForAKeyRunsTheMethodAndWarnsOnce() {
        String huge = "x".repeat(70_000);

        try (Log log = Log.capture()) {
            assertThat(tickets.pair(huge, "")).isNotEqualTo(tickets.pair(huge, ""));

            assertThat(log.warnings("local-pairs")).singleElement().asString().contains("too large");
        }
    }
}
