package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Inject;
import java.io.InputStream;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@link TieredCaches} and {@link TieredCache}. */
@TestInstance(PER_CLASS)
class ProgrammaticIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode.Builder node =
            site.node(Shelf.class, Desk.class).set("tieredcache.cache.made-in-code.ttl", "2h");
    private final CdiNode nodeA = site.start(node);
    private final CdiNode nodeB = site.start(node);
    private final TieredCaches caches = nodeA.bean(TieredCaches.class);
    private final TieredCache<String, String> a = nodeA.bean(Desk.class).plain;
    private final TieredCache<String, String> b = nodeB.bean(Desk.class).plain;

    @Dependent
    public static class Desk {
        @Inject
        @CacheName("plain")
        TieredCache<String, String> plain;

        @Inject
        @CacheName("lists")
        TieredCache<Long, List<LocalDate>> lists;

        @TieredCached(name = "pages")
        public UUID page(String region, int number) {
            return UUID.randomUUID();
        }
    }

    @Test
    void aThrowableThatIsNeitherExceptionNorErrorReachesTheCallerUnchanged() {
        Throwable odd = new Throwable("as Kotlin may throw it");

        assertThatThrownBy(() -> a.get(rows.add("v1"), key -> sneak(odd))).isSameAs(odd);
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> String sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Test
    void anInjectedCacheSharesEntriesWithTheMethodsOfItsName() {
        String first = rows.add("v1");
        String second = rows.add("v2");

        assertThat(a.get(first, rows::read)).isEqualTo("v1");
        assertThat(nodeB.bean(Shelf.class).plain(first)).isEqualTo("v1");
        assertThat(nodeB.bean(Shelf.class).plain(second)).isEqualTo("v2");
        assertThat(a.get(second, rows::read)).isEqualTo("v2");

        assertThat(List.of(rows.loads(first), rows.loads(second))).containsOnly(1);
        assertThat(a.name()).isEqualTo("plain");
    }

    @Test
    void callersWithLoadersOfTheirOwnMakeOneLoad() {
        String key = rows.add("v1");
        Gate load = rows.holdNextRead(key);

        Callers<String> callers = Callers.start(20, i -> (i % 2 == 0 ? a : b).get(key, rows::read));
        load.awaitArrival();
        callers.calls().forEach(Call::awaitParked);
        load.open();

        assertThat(callers.results()).containsOnly("v1");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void aLoadersNullIsCachedAndItsExceptionIsNot() {
        String key = rows.add(null);
        RuntimeException failure = new ArithmeticException();

        assertThatThrownBy(() -> a.get(key, any -> {
                    throw failure;
                }))
                .isSameAs(failure);
        assertThat(a.get(key, rows::read)).isNull();
        assertThat(b.get(key, rows::read)).isNull();

        assertThat(rows.loads(key)).isOne();
    }

    Stream<Arguments> writes() {
        return Stream.of(
                write("put", key -> a.put(key, "written"), "written"),
                write("put of null", key -> a.put(key, null), null),
                write("update", key -> a.update(key, same -> "written"), "written"),
                write("evict", a::evict, "v2"),
                write("clear", key -> a.clear(), "v2"),
                write("evict by name", key -> caches.evict("plain", key), "v2"),
                write("clear by name", key -> caches.clear("plain"), "v2"));
    }

    private static Arguments write(String name, Consumer<String> write, String expected) {
        return Arguments.of(named(name, write), expected);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("writes")
    void aWriteHoldsHereAtOnceAndReachesTheOtherNode(Consumer<String> write, String expected) {
        String key = rows.add("v1");
        a.get(key, rows::read);
        b.get(key, rows::read);
        rows.put(key, "v2");

        write.accept(key);

        assertThat(a.get(key, rows::read)).isEqualTo(expected);
        soon().untilAsserted(() -> assertThat(b.get(key, rows::read)).isEqualTo(expected));
    }

    @Test
    void anUpdateThatAnotherNodesWriteOverlapsEndsAsAnEviction() {
        String key = rows.add("from the database");

        String result = a.update(key, same -> {
            b.put(key, "from B");
            return "from A";
        });

        assertThat(result).isEqualTo("from A");
        assertThat(a.get(key, rows::read)).isEqualTo("from the database");
    }

    @Test
    void aGenericValueKeepsItsTypesAndIsCopiedWhenPut() {
        List<LocalDate> dates = new ArrayList<>(List.of(LocalDate.EPOCH));
        TieredCache<Long, List<LocalDate>> here = nodeA.bean(Desk.class).lists;
        TieredCache<Long, List<LocalDate>> there = nodeB.bean(TieredCaches.class)
                .cache("lists", new TypeLiteral<Long>() {}, new TypeLiteral<List<LocalDate>>() {});

        here.put(1L, dates);
        dates.clear();

        assertThat(here.get(1L, id -> List.of())).containsExactly(LocalDate.EPOCH);
        assertThat(there.get(1L, id -> List.of())).containsExactly(LocalDate.EPOCH);
    }

    @Test
    void aCacheMadeInCodeTakesItsSettingsFromTheConfiguration() {
        caches.cache("made-in-code", long.class, int.class).put(1L, 10);

        assertThat(caches.cache("made-in-code", Long.class, Integer.class).get(1L, id -> 0))
                .isEqualTo(10);
        assertThat(site.life(Site.entry("made-in-code", "1"))).isGreaterThan(Duration.ofMinutes(110));
        assertThat(List.copyOf(caches.names()))
                .contains("lists", "made-in-code", "pages", "plain")
                .isSorted();
    }

    @Test
    void aKeyOfSeveralPartsIsEvictedByThoseParts() {
        Desk desk = nodeA.bean(Desk.class);
        UUID first = desk.page("eu", 1);
        UUID second = desk.page("eu", 2);

        caches.evict("pages", "eu", 1);

        assertThat(desk.page("eu", 1)).isNotEqualTo(first);
        assertThat(desk.page("eu", 2)).isEqualTo(second);
    }

    Stream<Arguments> misuses() {
        return Stream.of(
                misuse(() -> caches.clear("plane"), "no cache \"plane\"; the nearest is \"plain\""),
                misuse(() -> caches.statistics("page"), "the nearest is \"pages\""),
                misuse(() -> caches.evict("pages", "eu"), "The key of cache \"pages\" is"),
                misuse(() -> caches.evict("pages", 1, "eu"), "The key of cache \"pages\" is"),
                misuse(() -> caches.cache("plain", String.class, Long.class), "holds java.lang.String"),
                misuse(() -> caches.cache("plain", Long.class, String.class), "can't match the key"),
                misuse(() -> caches.cache("refused", Object.class, String.class), "same on every node"),
                misuse(() -> caches.cache("refused", String.class, InputStream.class), "live resource"),
                misuse(() -> caches.cache("a}b", String.class, String.class), "can't be a cache's name"));
    }

    private static Arguments misuse(Runnable call, String message) {
        return Arguments.of(call, message);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("misuses")
    void aWrongNameOrTypeIsRefusedWithItsCause(Runnable call, String message) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
        assertThat(caches.names()).doesNotContain("refused", "a}b");
    }
}
