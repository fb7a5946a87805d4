package io.tieredcache.impl.key;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.leangen.geantyref.TypeToken;
import jakarta.persistence.Entity;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings({"JavaUtilDate", "UnusedVariable"}) // Applications use Date; fields are read by reflection.
class KeyFormatTest {
    record Query(String region, int page) {}

    static class Filter {
        String text = "a";
        Filter and;
    }

    sealed interface Area {}

    record Circle(double radius) implements Area {}

    enum Everywhere implements Area {
        EARTH {}
    }

    private static KeyFormat format(Type... parts) {
        return KeyFormat.of(List.of(parts));
    }

    static Stream<Arguments> goldenTexts() {
        return Stream.of(
                arguments(long.class, 42L, "42"),
                arguments(String.class, "eu", "eu"),
                arguments(String.class, null, "~"),
                arguments(String.class, "null", "null"),
                arguments(String.class, "", "''"),
                arguments(String.class, "Köln/東京 {x}\n\ud800", "Köln/東京%20%7Bx%7D%0A%uD800"),
                arguments(double.class, Double.valueOf("2e23"), "2.0E23"),
                arguments(BigDecimal.class, new BigDecimal("1.50"), "1.50"),
                arguments(Instant.class, Instant.EPOCH, "1970-01-01T00:00:00Z"),
                arguments(ZoneId.class, ZoneId.of("Europe/Oslo"), "Europe/Oslo"),
                arguments(URI.class, URI.create("HTTP://Example.org/A%7e"), "http://example.org/A%257E"),
                arguments(URI.class, URI.create("file:///a"), "file:/a"),
                arguments(Date.class, new Timestamp(1), "Timestamp!1970-01-01T00:00:00.001Z"),
                arguments(Query.class, new Query("eu", 2), "(region=eu,page=2)"),
                arguments(Filter.class, new Filter(), "(and=~,text=a)"),
                arguments(Area.class, new Circle(1), "Circle!(radius=1.0)"),
                arguments(Area.class, Everywhere.EARTH, "Everywhere!EARTH"),
                arguments(int[].class, new int[] {2, 1}, "[2,1]"),
                arguments(new TypeToken<Optional<Long>>() {}.getType(), Optional.empty(), "[]"),
                arguments(new TypeToken<Collection<Long>>() {}.getType(), Set.of(2L, 1L), "Set![1,2]"),
                arguments(new TypeToken<Collection<Long>>() {}.getType(), List.of(2L, 1L), "List![2,1]"),
                arguments(
                        new TypeToken<Map<String, ? extends Long>>() {}.getType(),
                        Map.of("b", 1L, "a", 2L),
                        "[a=2,b=1]"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource("goldenTexts")
    void textsNeverChange(Type type, Object value, String text) {
        Object key = format(type).keyOfOne(value);
        assertThat(format(type).text(key)).isEqualTo(text);
        assertThat(format(type).parse(text)).isEqualTo(key).hasSameHashCodeAs(key);
        assertThat(format(type).keyOf(new Object[] {value})).isEqualTo(key);
    }

    @Test
    void partsAndScopesHaveTheirOwnPunctuation() {
        KeyFormat pair = format(String.class, String.class);
        assertThat(pair.text(pair.keyOf(new Object[] {"a:b", "c,"}))).isEqualTo("a:b,c%2C");
        assertThat(pair.text(KeyFormat.scoped("t|1", pair.keyOf(new Object[] {"a", null}))))
                .isEqualTo("t%7C1|a,~");
        assertThat(format().text(format().keyOf(new Object[0]))).isEqualTo("()");
        assertThat(format().parse("t|()")).isEqualTo(KeyFormat.scoped("t", format().keyOf(new Object[0])));
        assertThat(format(int.class).parts()).containsExactly(Integer.class);
    }

    @Test
    void anImmutableScalarIsItsOwnKey() {
        for (Object value : List.of("eu", 123_456L, new UUID(1, 2), Locale.UK, Thread.State.NEW)) {
            assertThat(format(value.getClass()).keyOfOne(value)).isSameAs(value);
        }
    }

    @Test
    void changingAnArgumentLaterLeavesItsKeyAlone() {
        KeyFormat format = format(Filter.class, Date.class, int[].class);
        Filter filter = new Filter();
        Date date = new Date(0);
        int[] numbers = {1};
        Object[] parts = {filter, date, numbers};
        Object key = format.keyOf(parts);
        String text = format.text(key);
        filter.text = "b";
        date.setTime(5);
        numbers[0] = 2;
        Arrays.fill(parts, null);
        assertThat(format.text(key)).isEqualTo(text);
    }

    @Test
    void aSetOfLookalikesIsNotTheSetOfOne() {
        KeyFormat format = format(new TypeToken<Set<Filter>>() {}.getType());
        assertThat(format.keyOfOne(new HashSet<>(List.of(new Filter(), new Filter()))))
                .isNotEqualTo(format.keyOfOne(Set.of(new Filter())));
    }

    @Test
    void longTextsEndInADigest() {
        String limit = "x".repeat(160);
        assertThat(KeyFormat.shorten(limit)).isEqualTo(limit);
        assertThat(KeyFormat.shorten(limit + "a"))
                .isEqualTo("x".repeat(100) + "#GOx6QBe0wv5-Dx_iPd-mIn7yGHTZ84F3UNgjJtldGmA");
        assertThat(format(String.class).parse(KeyFormat.shorten(limit + "a"))).isNull();
    }

    @Test
    void weightFollowsTheContent() {
        Object key = KeyFormat.scoped("t", format(Query.class).keyOfOne(new Query("x".repeat(1000), 1)));
        assertThat(KeyFormat.weigh(key)).isBetween(1100L, 1300L);
        assertThat(KeyFormat.weigh(42L)).isEqualTo(24);
    }

    private static void assertUnusable(boolean tooLarge, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageNotContaining("secret")
                .isInstanceOfSatisfying(
                        UnusableKeyException.class,
                        e -> assertThat(e.tooLarge()).isEqualTo(tooLarge));
    }

    @Test
    void keysPastTheLimitsAreTooLarge() {
        KeyFormat text = format(String.class);
        Filter cycle = new Filter();
        cycle.and = cycle;
        assertThat(text.text(text.keyOfOne("x".repeat(65_536)))).hasSize(65_536);
        assertUnusable(true, () -> text.keyOfOne("secret".repeat(20_000)));
        assertUnusable(true, () -> text.text(text.keyOfOne(" ".repeat(30_000))));
        assertUnusable(true, () -> format(Filter.class).keyOfOne(cycle));
        assertUnusable(
                true,
                () -> format(new TypeToken<List<Long>>() {}.getType())
                        .keyOfOne(Collections.nCopies(Integer.MAX_VALUE, 1L)));
        assertThat(format(Filter.class).parse("(and=".repeat(10_000))).isNull();
    }

    @Test
    void aPartOfAnotherClassIsUnusable() {
        assertUnusable(false, () -> format(long.class).keyOfOne("secret"));
        assertUnusable(false, () -> format(long.class).keyOfOne(1));
        assertUnusable(false, () -> format(Filter.class).keyOfOne(new Filter() {}));
        assertUnusable(false, () -> format(Area.class).keyOfOne("secret"));
        assertUnusable(false, () -> format(long.class, long.class).keyOfOne(1L));
    }

    @Entity
    static class Row {}

    static class Memo {
        transient int hash;
    }

    interface Open {}

    @ParameterizedTest
    @ValueSource(
            classes = {
                Object.class,
                Number.class,
                List.class,
                Stream.class,
                URL.class,
                Open.class,
                Row.class,
                Memo.class
            })
    void typesWithoutAStableValueAreRefused(Class<?> type) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> format(type))
                .withMessageStartingWith(type.getName() + " can't be part of a key");
    }

    record Search(List<Open> terms) {}

    @Test
    void aRefusalNamesTheFieldAndTheMend() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> format(Search.class))
                .withMessageContainingAll("field Search.terms", "not sealed", "@CacheKey");
    }
}
