package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A hit equals the method's result, on the node that loaded it and on another. */
@TestInstance(PER_CLASS)
class ValuesIT {
    private static final Person ADA = new Person(1, "Ada", LocalDate.of(1990, 2, 28), new BigDecimal("9.90"));
    private static final Person BO = new Person(2, null, LocalDate.MAX, BigDecimal.ZERO);

    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode nodeA = site.start(People.class);
    private final CdiNode nodeB = site.start(People.class);
    private final People a = nodeA.bean(People.class);
    private final People b = nodeB.bean(People.class);

    public record Person(long id, String name, LocalDate born, BigDecimal credit) {}

    public sealed interface Payment {}

    public record Card(String number, Person holder) implements Payment {}

    public enum Cash implements Payment {
        EURO
    }

    /** Has no default constructor, getter or {@code equals}. */
    public static final class Account {
        final Person owner;
        final long[] bookings;

        Account(Person owner, long... bookings) {
            this.owner = owner;
            this.bookings = bookings;
        }
    }

    public abstract static class Repository<T> {
        @Inject
        Rows rows;

        abstract T example();

        @TieredCached
        public T inherited(String key) {
            return counted(key, example());
        }

        <V> V counted(String key, V value) {
            rows.read(key);
            return value;
        }
    }

    @ApplicationScoped
    public static class People extends Repository<Person> {
        @Override
        Person example() {
            return ADA;
        }

        @TieredCached
        public Set<Person> set(String key) {
            return counted(key, new HashSet<>(Set.of(ADA, BO)));
        }

        @TieredCached
        public Map<Long, List<Person>> map(String key) {
            return counted(key, new TreeMap<>(Map.of(1L, new ArrayList<>(List.of(ADA, BO)), 2L, List.of())));
        }

        @TieredCached
        public Optional<Person> optional(String key) {
            return counted(key, Optional.of(ADA));
        }

        @TieredCached
        public List<Payment> sealed(String key) {
            return counted(key, List.of(new Card("4111", ADA), Cash.EURO));
        }

        @TieredCached
        public long primitive(String key) {
            return counted(key, 7L);
        }

        @TieredCached
        public Account account(String key) {
            return counted(key, new Account(ADA, 1, Long.MIN_VALUE));
        }

        @TieredCached(name = "names")
        public String name(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "names")
        public Optional<String> maybeName(String key) {
            return Optional.ofNullable(rows.read(key));
        }

        @TieredEvict(name = "names")
        public void create(@CacheKey String key, String name) {
            rows.put(key, name);
        }

        @TieredCached(name = "sorted")
        public Set<String> sortedByLength(String key) {
            return counted(key, new TreeSet<>(Comparator.comparing(String::length)));
        }

        @TieredCached(name = "small", maxValueSize = "1KB")
        public String small(String key) {
            return rows.read(key);
        }
    }

    Stream<Arguments> results() {
        return Stream.of(
                result("Set<Person>", People::set, Set.of(ADA, BO)),
                result("Map<Long, List<Person>>", People::map, Map.of(1L, List.of(ADA, BO), 2L, List.of())),
                result("Optional<Person>", People::optional, Optional.of(ADA)),
                result("an inherited T", People::inherited, ADA),
                result("a sealed interface", People::sealed, List.of(new Card("4111", ADA), Cash.EURO)),
                result("long", People::primitive, 7L));
    }

    private static Arguments result(String type, BiFunction<People, String, Object> method, Object expected) {
        return Arguments.of(named(type, method), expected);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("results")
    void whatOneNodeLoadedAnotherGetsEqualAndRightlyTyped(BiFunction<People, String, Object> method, Object expected) {
        String key = rows.add("");

        assertThat(Stream.of(a, a, b, b).map(people -> method.apply(people, key)))
                .allSatisfy(result -> assertThat(result).isEqualTo(expected));
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aClassWithoutDefaultConstructorOrGettersComesBackByItsFields() {
        String key = rows.add("");
        a.account(key).bookings[0] = 99;

        for (People people : List.of(a, b, b)) {
            Account account = people.account(key);
            assertThat(account.owner).isEqualTo(ADA);
            assertThat(account.bookings).containsExactly(1, Long.MIN_VALUE);
            account.bookings[0] = 99;
        }
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aCallerThatClearsItsListChangesNothingForTheNext() {
        String key = rows.add("");

        for (People people : List.of(a, a, a, b, b, b)) {
            Map<Long, List<Person>> map = people.map(key);
            assertThat(map).isInstanceOf(TreeMap.class).containsEntry(1L, List.of(ADA, BO));
            map.get(1L).clear();
            map.clear();
        }
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aDeeplyImmutableValueIsShared() {
        String key = rows.add("");

        assertThat(b.sealed(key)).isSameAs(b.sealed(key));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMissingRowIsLoadedOnceAndShowsAsSoonAsItIsCreated(boolean optionalFirst) {
        String key = rows.add(null);
        assertThat(optionalFirst ? a.maybeName(key) : a.name(key)).isEqualTo(optionalFirst ? Optional.empty() : null);
        for (People people : List.of(a, b, b)) {
            assertThat(people.name(key)).isNull();
            assertThat(people.maybeName(key)).isEmpty();
        }
        assertThat(rows.loads(key)).isOne();

        b.create(key, "Ada");

        assertThat(b.maybeName(key)).contains("Ada");
        soon().until(() -> "Ada".equals(a.name(key)));
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "\"null\"", "\0\r\n", "😀", "\ud800"})
    void textThatLooksLikeNothingStaysText(String text) {
        String key = rows.add(text);

        assertThat(List.of(a.name(key), b.name(key))).containsOnly(text);
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aResultThatCannotBeRebuiltIsReturnedUnstoredWithOneWarning() {
        String key = rows.add("");

        try (Log log = Log.capture()) {
            assertThat(List.of(a.sortedByLength(key), a.sortedByLength(key)))
                    .allMatch(set -> ((TreeSet<String>) set).comparator() != null);

            assertThat(log.warnings("Cache sorted")).singleElement().asString().contains("comparator");
        }
        assertThat(rows.loads(key)).isEqualTo(2);
        assertThat(site.copies("sorted", key)).isEmpty();
        assertThat(Site.statistics(nodeA, "sorted").unstorableResults()).isEqualTo(2);
    }

    @Test
    void aResultOverMaxValueSizeIsReturnedUnstoredCountedAndLoggedOnce() {
        // As JSON, a text has two quotes more.
        String fitting = rows.add("x".repeat(1022));
        String large = rows.add("x".repeat(1023));

        try (Log log = Log.capture()) {
            assertThat(List.of(a.small(fitting), b.small(fitting))).containsOnly("x".repeat(1022));
            assertThat(List.of(a.small(large), a.small(large))).containsOnly("x".repeat(1023));

            assertThat(log.warnings("Cache small")).singleElement().asString().contains("max-value-size");
        }
        assertThat(rows.loads(fitting)).isOne();
        assertThat(rows.loads(large)).isEqualTo(2);
        assertThat(site.copies("small", large)).isEmpty();
        assertThat(Site.statistics(nodeA, "small").unstorableResults()).isEqualTo(2);
    }
}
