package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.Vector;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete"}) // Applications use them.
class ValuePropertiesTest {
    sealed interface Tree {}

    record Tip(double weight, float share, char mark, String text, BigDecimal price, Instant at, LocalDate day)
            implements Tree {}

    record Branch(List<Tree> children, Map<Long, Tree> byId, Optional<Tree> favourite, Object extra) implements Tree {}

    static final class Bean implements Tree {
        long number;
        byte[] bytes;
        Date date;
        Tree next;
        Tree again;
    }

    private static final Trips<Tree> TRIPS = Trips.of(Tree.class);

    private static Arbitrary<String> texts() {
        return Arbitraries.oneOf(
                        Arbitraries.integers().between(0, 0xFFFF),
                        Arbitraries.integers().between(0xD800, 0xDFFF),
                        Arbitraries.integers().between(0, 127))
                .list()
                .ofMaxSize(8)
                .map(codes -> new String(codes.stream().mapToInt(code -> code).toArray(), 0, codes.size()));
    }

    private static Arbitrary<Instant> instants() {
        return Combinators.combine(
                        Arbitraries.longs().between(-100_000_000_000L, 400_000_000_000L),
                        Arbitraries.of(0, 1, 5_000, 120_000_000, 999_999_999))
                .as(Instant::ofEpochSecond);
    }

    private static Arbitrary<Tree> tips() {
        return Combinators.combine(Arbitraries.longs(), Arbitraries.integers(), texts(), instants())
                .as((bits, small, text, at) -> new Tip(
                        Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L),
                        Float.intBitsToFloat(small * 0x9E3779B1),
                        (char) small.intValue(),
                        text,
                        BigDecimal.valueOf(bits, small % 30),
                        at,
                        LocalDate.ofInstant(at, ZoneOffset.UTC)));
    }

    private static Arbitrary<Object> extras() {
        Arbitrary<Object> scalars = Arbitraries.<Object>oneOf(
                Arbitraries.longs(),
                Arbitraries.integers(),
                Arbitraries.shorts(),
                texts(),
                instants().map(at -> LocalDateTime.ofInstant(at, ZoneOffset.UTC)));
        return Arbitraries.<Object>oneOf(scalars, scalars.list().ofMaxSize(3).map(LinkedHashSet::new));
    }

    private static Arbitrary<Tree> over(Arbitrary<Tree> below) {
        Arbitrary<Function<List<Tree>, List<Tree>>> lists = Arbitraries.of(
                ArrayList::new, LinkedList::new, List::copyOf, Collections::unmodifiableList, Vector::new);
        Arbitrary<Function<Map<Long, Tree>, Map<Long, Tree>>> maps =
                Arbitraries.of(HashMap::new, TreeMap::new, LinkedHashMap::new, Collections::unmodifiableMap);
        Arbitrary<Tree> branches = Combinators.combine(
                        below.list().ofMaxSize(3),
                        lists,
                        Arbitraries.maps(Arbitraries.longs(), below).ofMaxSize(2),
                        maps,
                        below.optional(),
                        extras())
                .as((children, list, byId, map, favourite, extra) ->
                        new Branch(list.apply(children), map.apply(new TreeMap<>(byId)), favourite, extra));
        Arbitrary<Tree> beans = Combinators.combine(
                        Arbitraries.longs(), below, Arbitraries.integers().between(0, 5))
                .as((number, next, link) -> {
                    Bean bean = new Bean();
                    bean.number = number;
                    bean.bytes = new byte[] {number.byteValue()};
                    bean.date = new Date(number);
                    bean.next = next;
                    bean.again = link == 0 ? bean : link == 1 ? next : null;
                    return bean;
                });
        return Arbitraries.oneOf(tips(), branches, beans);
    }

    @Provide
    Arbitrary<Tree> trees() {
        return over(over(over(tips()))).withoutEdgeCases();
    }

    /** Lists every class and value in order, and notes where a bean is met again. */
    private static List<Object> contents(Object root) {
        List<Object> found = new ArrayList<>();
        list(root, found, new IdentityHashMap<>());
        return found;
    }

    private static void list(Object value, List<Object> found, IdentityHashMap<Object, Integer> beans) {
        found.add(value == null ? null : value.getClass().getName().replace("RandomAccess", ""));
        List<?> parts = List.of();
        if (value instanceof Bean bean) {
            Integer earlier = beans.putIfAbsent(bean, beans.size());
            found.add(earlier);
            parts = earlier != null
                    ? parts
                    : Arrays.asList(bean.number, bean.bytes[0], bean.date.getTime(), bean.next, bean.again);
        } else if (value instanceof Branch branch) {
            parts = Arrays.asList(branch.children, branch.byId, branch.favourite.orElse(null), branch.extra);
        } else if (value instanceof Map<?, ?> map) {
            parts = List.of(new ArrayList<>(new TreeMap<>(map).keySet()), new ArrayList<>(new TreeMap<>(map).values()));
        } else if (value instanceof Collection<?> elements) {
            parts = new ArrayList<>(elements);
        } else {
            found.add(value);
        }
        found.add(parts.size());
        parts.forEach(part -> list(part, found, beans));
    }

    /** Changes everything that allows it. */
    private static void vandalise(Object value) {
        if (value instanceof Bean bean && bean.next != null) {
            Tree next = bean.next;
            bean.next = null;
            bean.number++;
            bean.bytes[0]++;
            bean.date.setTime(bean.date.getTime() + 1);
            vandalise(next);
        } else if (value instanceof Branch branch) {
            branch.favourite.ifPresent(ValuePropertiesTest::vandalise);
            List.of(branch.children, branch.byId.values(), branch.extra).forEach(ValuePropertiesTest::vandalise);
        } else if (value instanceof Collection<?> elements) {
            List.copyOf(elements).forEach(ValuePropertiesTest::vandalise);
            try {
                elements.clear();
            } catch (UnsupportedOperationException unmodifiable) {
                // Nothing to change.
            }
        }
    }

    @Property(seed = "1", tries = 400)
    void hitsHaveTheResultsValuesAndClasses(@ForAll("trees") Tree result) {
        assertThat(TRIPS.hits(result))
                .allSatisfy(hit -> assertThat(contents(hit)).isEqualTo(contents(result)));
    }

    @Property(seed = "2", tries = 400)
    void changingAResultOrAHitNeverChangesTheNext(@ForAll("trees") Tree sample) {
        Object result = TRIPS.hits(sample).get(0);
        List<Object> expected = contents(result);
        Snapshot local = TRIPS.here.snapshot(result);
        Snapshot remote = TRIPS.decode(TRIPS.here.encode(local, Integer.MAX_VALUE));
        vandalise(result);
        vandalise(Trips.hit(TRIPS.here, local));
        vandalise(Trips.hit(TRIPS.there, remote));
        assertThat(contents(Trips.hit(TRIPS.here, local))).isEqualTo(expected);
        assertThat(contents(Trips.hit(TRIPS.there, remote))).isEqualTo(expected);
        assertThat(remote.immutable()).isEqualTo(local.immutable());
    }

    @Property(seed = "3", tries = 300)
    void corruptBytesGiveDamageOrAUsableValue(@ForAll("trees") Tree result, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] intact = TRIPS.bytes(result);
        IntStream.range(0, 40).mapToObj(unused -> corrupt(intact, random)).forEach(bytes -> {
            Snapshot snapshot;
            try {
                snapshot = TRIPS.decode(bytes);
            } catch (DamagedValueException e) {
                Statistics.collect("damaged");
                return;
            }
            Statistics.collect("value");
            assertThat(TRIPS.there.copy(snapshot.value())).isInstanceOf(Tree.class);
        });
        Statistics.coverage(coverage -> {
            coverage.check("damaged").count(count -> count > 1000);
            coverage.check("value").count(count -> count > 100);
        });
    }

    private static byte[] corrupt(byte[] intact, Random random) {
        byte[] bytes = intact.clone();
        int at = random.nextInt(bytes.length);
        int from = random.nextInt(bytes.length);
        switch (random.nextInt(4)) {
            case 0 -> bytes[at] = (byte) random.nextInt();
            case 1 -> bytes[at] = bytes[from];
            case 2 -> System.arraycopy(intact, from, bytes, at, random.nextInt(bytes.length - Math.max(at, from)));
            default -> bytes = Arrays.copyOf(bytes, at);
        }
        return bytes;
    }
}
