package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leangen.geantyref.TypeToken;
import jakarta.persistence.TypedQuery;
import java.io.File;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings({"unused", "UnusedVariable"}) // The fields are read by reflection.
class ApplicationTypesTest {
    record Money(BigDecimal amount, String currency) {}

    record Basket(List<Money> prices) {}

    static class Base<T> {
        private final T id;
        private final int version = 3;
        T[] history;

        Base(T id) {
            this.id = id;
        }
    }

    static final class Item extends Base<Long> {
        static int constructed;
        private final String version;
        transient int memo = 7;
        transient Supplier<String> loader;
        Map<? extends Number, List<? extends Money>> prices = Map.of(1, List.of(new Money(BigDecimal.ONE, "EUR")));

        Item(long id, String version) {
            super(id);
            this.version = version;
            constructed++;
        }
    }

    @Test
    void aClassIsCopiedByItsFieldsWithoutRunningItsCode() {
        Item item = new Item(5, "v");
        item.history = new Long[] {1L, null};
        int constructed = Item.constructed;
        assertThat(Trips.of(Item.class).hits(item))
                .allSatisfy(hit -> assertThat(hit)
                        .isNotSameAs(item)
                        .usingRecursiveComparison()
                        .withStrictTypeChecking()
                        .isEqualTo(item));
        assertThat(Item.constructed).isEqualTo(constructed);
    }

    @Test
    void aTransientFieldOfAnUnstorableTypeMustBeNull() {
        Item item = new Item(5, "v");
        item.loader = () -> "secret";
        assertThatThrownBy(() -> Trips.of(Item.class).bytes(item))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageContainingAll("Item.loader", "transient");
    }

    @Test
    @SuppressWarnings("unchecked")
    void aGenericArrayMayHoldAPlainObjectArray() {
        Base<Money> base = new Base<>(null);
        Base<Object> erased = (Base<Object>) (Base<?>) base;
        erased.history = new Object[] {new Money(BigDecimal.TEN, "EUR")};
        assertThat(Trips.of(new TypeToken<Base<Money>>() {}).hits(base))
                .allSatisfy(hit -> assertThat(((Base<?>) hit).history).isEqualTo(erased.history));
    }

    sealed interface Result<T> {}

    record Ok<V>(V value) implements Result<V> {}

    record Many<V>(List<V> values) implements Result<List<V>> {}

    enum Failure implements Result<List<Money>> {
        TIMEOUT {
            @Override
            public String toString() {
                return "late";
            }
        }
    }

    @Test
    void aSealedHierarchyKeepsItsTypeArguments() {
        List<Money> money = List.of(new Money(BigDecimal.ONE, "EUR"));
        List<Result<List<Money>>> results = List.of(new Ok<>(money), new Many<>(money), Failure.TIMEOUT);
        assertThat(Trips.of(new TypeToken<List<Result<List<Money>>>>() {}).hits(results))
                .containsOnly(results);
    }

    interface Offer {}

    record Discount(int percent) implements Offer {}

    enum Standing implements Offer {
        FREE_SHIPPING
    }

    @Test
    void undeclaredSubclassesComeBackAsThemselves() {
        Offer[] offers = {new Discount(5), Standing.FREE_SHIPPING};
        assertThat(Trips.of(Offer[].class).hits(offers))
                .allSatisfy(hit -> assertThat(hit).isEqualTo(offers));
        assertThat(Trips.of(Offer[].class).hits(new Discount[] {new Discount(1)}))
                .allSatisfy(hit -> assertThat(hit).isInstanceOf(Discount[].class));
    }

    @SuppressWarnings("ArrayRecordComponent") // A mutable component is the point.
    record Copying(List<String> names, int[] counts, Base<Long> base) {
        Copying {
            names = Collections.unmodifiableList(new ArrayList<>(names));
            counts = counts.clone();
            base = new Base<>(base.id);
        }

        @Override
        public int[] counts() {
            throw new AssertionError("Accessors are not the state");
        }
    }

    @Test
    void aRecordMayCopyItsComponents() {
        Copying record = new Copying(List.of("a"), new int[] {1}, new Base<>(2L));
        assertThat(Trips.of(Copying.class).hits(record)).allSatisfy(hit -> {
            assertThat(hit.names).containsExactly("a");
            assertThat(hit.counts).containsExactly(1);
            assertThat(hit.base.id).isEqualTo(2L);
        });
    }

    record Cents(long amount) {
        Cents {
            if (amount > 10_000) {
                throw new IllegalArgumentException("secret " + amount);
            }
            amount *= 100;
        }
    }

    @Test
    void aRecordWhoseConstructorWouldChangeItAgainIsUnstorable() {
        Trips<Cents> trips = Trips.of(Cents.class);
        assertThatThrownBy(() -> trips.bytes(new Cents(1)))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageContaining("constructor");
        assertThatThrownBy(() -> trips.bytes(new Cents(999)))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    record Route(List<String> stops) {
        Route {
            stops.add("home");
        }
    }

    record WayBack(List<String> stops) {
        WayBack {
            Collections.reverse(stops);
        }
    }

    @Test
    void aRecordWhoseConstructorChangesItsListInPlaceIsUnstorable() {
        assertThatThrownBy(() -> Trips.of(Route.class).bytes(new Route(new ArrayList<>(List.of("shop")))))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageContaining("constructor");
        assertThatThrownBy(() -> Trips.of(WayBack.class).bytes(new WayBack(new ArrayList<>(List.of("shop", "home")))))
                .isInstanceOf(UnstorableValueException.class)
                .hasMessageContaining("constructor");
    }

    @Test
    void immutabilityIsDecidedByTheValue() {
        Trips<Basket> trips = Trips.of(Basket.class);
        Money price = new Money(BigDecimal.ONE, "EUR");
        Basket fixed = new Basket(List.of(price));
        Basket growing = new Basket(new ArrayList<>(List.of(price)));
        assertThat(trips.here.snapshot(fixed).immutable()).isTrue();
        assertThat(trips.decode(trips.bytes(fixed)).immutable()).isTrue();
        assertThat(trips.decode(trips.bytes(growing)).immutable()).isFalse();

        Snapshot snapshot = trips.here.snapshot(growing);
        Basket stored = (Basket) snapshot.value();
        Basket copy = (Basket) trips.here.copy(stored);
        assertThat(snapshot.immutable()).isFalse();
        assertThat(copy.prices).isNotSameAs(stored.prices);
        assertThat(copy.prices.get(0)).isSameAs(stored.prices.get(0));
    }

    @Test
    void anUnmodifiableViewIsCutOffFromItsSource() {
        List<Money> source = new ArrayList<>();
        Snapshot snapshot = Trips.of(Basket.class).here.snapshot(new Basket(Collections.unmodifiableList(source)));
        source.add(new Money(BigDecimal.ONE, "EUR"));
        assertThat(((Basket) snapshot.value()).prices).isEmpty();
    }

    @Test
    void jsonIsReadable() {
        Basket basket = new Basket(new ArrayList<>(List.of(new Money(new BigDecimal("9.90"), "€"))));
        assertThat(Trips.of(Basket.class).json(basket))
                .isEqualTo("{\"prices\":[{\"amount\":\"9.90\",\"currency\":\"€\"}]}");
        assertThat(Trips.of(new TypeToken<Optional<Map<Long, String>>>() {}).json(Optional.of(Map.of(1L, "a"))))
                .isEqualTo("[{\"@type\":\"Map.of\",\"@value\":[[1,\"a\"]]}]");
        assertThat(Trips.of(long.class).json(42L)).isEqualTo("42");
    }

    @Test
    void onlyTheFirstObjectOfAClassNamesItsFields() {
        Basket basket =
                new Basket(new ArrayList<>(List.of(new Money(BigDecimal.ONE, "EUR"), new Money(BigDecimal.TEN, null))));
        Trips<Basket> trips = Trips.of(Basket.class);

        assertThat(trips.json(basket).replace('"', '\''))
                .isEqualTo("{'prices':[{'amount':'1','currency':'EUR'},['10',null]]}");
        assertThat(trips.hits(basket)).containsOnly(basket);
    }

    static class Wide {
        int f0,
                f1,
                f2,
                f3,
                f4,
                f5,
                f6,
                f7,
                f8,
                f9,
                f10,
                f11,
                f12,
                f13,
                f14,
                f15,
                f16,
                f17,
                f18,
                f19,
                f20,
                f21,
                f22,
                f23,
                f24,
                f25,
                f26,
                f27,
                f28,
                f29,
                f30,
                f31,
                f32,
                f33,
                f34,
                f35,
                f36,
                f37,
                f38,
                f39,
                f40,
                f41,
                f42,
                f43,
                f44,
                f45,
                f46,
                f47,
                f48,
                f49,
                f50,
                f51,
                f52,
                f53,
                f54,
                f55,
                f56,
                f57,
                f58,
                f59,
                f60,
                f61,
                f62,
                f63;
        String last;
    }

    record Mixed(byte b, short s, char c, float f, double d, boolean z, long l, int i, String text, Empty empty) {}

    record Empty() {}

    @Test
    void rowsHoldAnyNumberAndKindOfFields() {
        List<Wide> wide = List.of(new Wide(), new Wide());
        wide.get(1).f63 = 63;
        wide.get(1).last = "last";
        assertThat(Trips.of(new TypeToken<List<Wide>>() {}).hits(wide))
                .allSatisfy(hit -> assertThat(hit).usingRecursiveComparison().isEqualTo(wide));

        List<Mixed> mixed = List.of(
                new Mixed((byte) 1, (short) 2, 'c', 4f, 5d, true, 6, 7, "text", new Empty()),
                new Mixed(
                        (byte) -1,
                        (short) -2,
                        '"',
                        Float.NaN,
                        -0d,
                        false,
                        Long.MIN_VALUE,
                        Integer.MAX_VALUE,
                        null,
                        new Empty()));
        assertThat(Trips.of(new TypeToken<List<Mixed>>() {}).hits(mixed)).containsOnly(mixed);
    }

    @Test
    void encodingStopsAtTheLimit() {
        ValueModel model = Trips.of(String.class).here;
        Snapshot snapshot = model.snapshot("x".repeat(20_000));
        assertThat(model.encode(snapshot, 20_002)).hasSize(20_002);
        assertThatThrownBy(() -> model.encode(snapshot, 20_001))
                .isInstanceOfSatisfying(
                        UnstorableValueException.class,
                        e -> assertThat(e.tooLarge()).isTrue());
    }

    @Test
    void theHeapEstimateIsTheSameAfterDecoding() {
        Trips<String[]> trips = Trips.of(String[].class);
        String[] texts = {"x".repeat(1000), "€".repeat(1000)};
        assertThat(trips.here.snapshot(texts).heapBytes())
                .isEqualTo(trips.decode(trips.bytes(texts)).heapBytes())
                .isEqualTo(24 + (40 + 1000) + (40 + 2000));
    }

    static class Page extends ArrayList<String> {}

    @SuppressWarnings("ClassCanBeStatic")
    class Inner {
        Object outer() {
            return ApplicationTypesTest.this;
        }
    }

    static class Growing<T> {
        Growing<List<T>> next;
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Stream.class,
                Iterator.class,
                CompletionStage.class,
                Thread.class,
                Supplier.class,
                InputStream.class,
                File.class,
                TypedQuery.class,
                Page.class,
                Inner.class,
                Growing.class
            })
    void typesThatCannotBeStoredFailAtOnce(Class<?> type) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Trips.of(type))
                .withMessageStartingWith(type.getName() + " can't be cached");
    }

    record Report(List<Section> sections) {}

    record Section(Stream<String> lines) {}

    @Test
    void aRefusalNamesTheFieldAndTheMend() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Trips.of(Report.class))
                .withMessageContainingAll("field Report.sections: field Section.lines", "collect it into a List");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ValueModel.of(
                        Base.class.getTypeParameters()[0], getClass().getClassLoader()))
                .withMessageContaining("type variable T");
    }
}
