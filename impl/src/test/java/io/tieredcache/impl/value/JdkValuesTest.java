package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.leangen.geantyref.TypeToken;
import io.tieredcache.impl.types.Scalar;
import io.tieredcache.impl.types.Scalars;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Set;
import java.util.SimpleTimeZone;
import java.util.Stack;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({"JavaUtilDate", "JdkObsolete", "UnnecessaryStringBuilder"}) // Applications use them.
class JdkValuesTest {
    private final Trips<Object> anything = Trips.of(Object.class);

    static Stream<Object> scalars() throws Exception {
        ZoneId paris = ZoneId.of("Europe/Paris");
        ZonedDateTime overlap =
                LocalDateTime.of(2026, 10, 25, 2, 30).atZone(paris).withLaterOffsetAtOverlap();
        return Stream.of(
                "",
                "lone \ud800 and \udc00, paired \ud83d\ude00, \0\"\\",
                true,
                Byte.MIN_VALUE,
                Short.MIN_VALUE,
                1,
                Long.MAX_VALUE,
                '\ud800',
                Float.NaN,
                -0.0f,
                Float.MIN_VALUE,
                Double.NEGATIVE_INFINITY,
                -0.0,
                Double.valueOf("2e23"),
                BigInteger.TEN.pow(40),
                new BigDecimal("1.500"),
                new BigDecimal("1E+3"),
                MathContext.DECIMAL64,
                new UUID(1, 2),
                URI.create("HTTP://Example.org/%7e"),
                URI.create("file:/tmp/a").toURL(),
                Locale.ROOT,
                Locale.forLanguageTag("sr-Latn-RS"),
                new Locale("en_US"),
                new Locale("no", "NO", "NY"),
                Currency.getInstance("EUR"),
                StandardCharsets.UTF_8,
                Instant.MAX,
                Instant.MIN,
                Instant.EPOCH,
                Instant.ofEpochSecond(1, 120_000),
                Duration.ofNanos(-1),
                Period.of(1, -2, 3),
                LocalDate.MIN,
                LocalDate.of(12, 3, 4),
                LocalTime.NOON,
                LocalDateTime.MAX,
                LocalDateTime.of(2026, 1, 2, 3, 4),
                OffsetTime.MAX,
                OffsetDateTime.MIN,
                overlap,
                Year.of(-5),
                YearMonth.of(12_345, 6),
                YearMonth.of(-1, 6),
                MonthDay.of(2, 29),
                ZoneOffset.UTC,
                paris,
                OptionalInt.empty(),
                OptionalLong.of(3),
                OptionalDouble.of(Double.NaN),
                DayOfWeek.MONDAY,
                Month.MAY,
                ChronoUnit.DAYS,
                TimeUnit.DAYS,
                RoundingMode.UP,
                new Date(Long.MIN_VALUE),
                new java.sql.Date(1234),
                new Time(-1234),
                Timestamp.from(Instant.ofEpochSecond(-5, 123_456_789)),
                BitSet.valueOf(new long[] {5, 0, 9}),
                TimeZone.getTimeZone(paris),
                GregorianCalendar.from(overlap),
                new StringBuilder("text"),
                new AtomicBoolean(true),
                new AtomicInteger(3),
                new AtomicLong(4));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("scalars")
    void scalarsComeBackExactly(Object value) {
        Scalar scalar = Scalars.forInstancesOf(value.getClass());
        for (Object hit : anything.hits(value)) {
            assertThat(hit)
                    .hasSameClassAs(value)
                    .hasToString(hit instanceof Calendar ? hit.toString() : value.toString());
            if (scalar.keyable() || value instanceof Calendar || value instanceof TimeZone) {
                assertThat(hit).isEqualTo(value);
            }
            if (scalar.copier() != null) {
                assertThat(hit).isNotSameAs(value);
            }
        }
    }

    @Test
    void everyScalarHasASample() throws Exception {
        assertThat(scalars().map(value -> Scalars.forInstancesOf(value.getClass())))
                .containsAll(Scalars.ALL);
    }

    static Stream<Object> containers() {
        List<String> list = List.of("b", "C", "a");
        Map<String, Integer> map = new LinkedHashMap<>();
        list.forEach(key -> map.put(key, map.size()));
        TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
        reversed.putAll(map);
        Stack<String> stack = new Stack<>();
        stack.addAll(list);
        return Stream.of(
                new ArrayList<>(list),
                new LinkedList<>(list),
                new HashSet<>(list),
                new LinkedHashSet<>(list),
                new TreeSet<>(list),
                new ArrayDeque<>(list),
                new PriorityQueue<>(list),
                new Vector<>(list),
                stack,
                new CopyOnWriteArrayList<>(list),
                new ConcurrentLinkedQueue<>(list),
                new ConcurrentLinkedDeque<>(list),
                new ConcurrentSkipListSet<>(list),
                new HashMap<>(map),
                map,
                reversed,
                new ConcurrentHashMap<>(map),
                new ConcurrentSkipListMap<>(reversed),
                new Hashtable<>(Map.of(1, 2)),
                List.of(),
                List.of(1),
                list,
                Stream.of(1, null).toList(),
                Set.of(),
                Set.of(1),
                Map.of(),
                Map.of(1L, "a"),
                Arrays.asList(1, null),
                Collections.emptyList(),
                Collections.emptySet(),
                Collections.emptyMap(),
                Collections.singleton(null),
                Collections.singletonList(null),
                Collections.singletonMap(null, null),
                Collections.unmodifiableList(new ArrayList<>(list)),
                Collections.unmodifiableMap(map),
                Collections.unmodifiableSet(new LinkedHashSet<>(list)),
                Collections.unmodifiableCollection(list),
                Collections.unmodifiableMap(reversed),
                Collections.unmodifiableSortedMap(reversed),
                Collections.unmodifiableNavigableSet(new TreeSet<>(list)),
                Collections.synchronizedMap(map),
                Collections.synchronizedList(new ArrayList<>(list)),
                Optional.empty(),
                Optional.of(List.of(1L)),
                Map.entry(1, "a"),
                new AbstractMap.SimpleEntry<>(null, 1),
                new AbstractMap.SimpleImmutableEntry<>(1, null));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("containers")
    void containersKeepTheirClassAndOrder(Object value) {
        assertThat(anything.hits(value))
                .allSatisfy(hit -> assertThat(hit).hasSameClassAs(value).hasToString(value.toString()));
    }

    @Test
    void arraysKeepTheirRuntimeClass() {
        Object[] row = {
            new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9},
            new byte[] {-1},
            new char[] {'\udc00'},
            new double[] {Double.NaN},
            new boolean[] {true},
            new long[][] {{1}, null},
            new String[] {"a"},
            new Number[] {1, 2L},
            new float[0]
        };
        for (Object hit : anything.hits(row)) {
            assertThat(Objects.deepEquals(hit, row)).isTrue();
            assertThat(Arrays.stream((Object[]) hit).map(each -> each.getClass().getName()))
                    .containsExactlyElementsOf(Arrays.stream(row)
                            .map(each -> each.getClass().getName())
                            .toList());
        }
    }

    @Test
    void enumContainersKeepTheirEnumEvenWhenEmpty() {
        assertThat(Trips.of(new TypeToken<Set<Month>>() {}).hits(EnumSet.noneOf(Month.class)))
                .allSatisfy(hit ->
                        assertThat(EnumSet.complementOf((EnumSet<Month>) hit)).hasSize(12));
        assertThat(Trips.of(new TypeToken<Map<Month, Long>>() {}).hits(new EnumMap<>(Map.of(Month.MAY, 5L))))
                .allSatisfy(hit -> assertThat(hit).isInstanceOf(EnumMap.class).containsEntry(Month.MAY, 5L));
    }

    @Test
    void aViewOfASortedMapStillIgnoresCase() {
        Map<String, Integer> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Accept", 1);
        assertThat(Trips.of(new TypeToken<Map<String, Integer>>() {}).hits(Collections.unmodifiableMap(headers)))
                .allSatisfy(hit -> assertThat(hit.get("ACCEPT")).isEqualTo(1));
    }

    @Test
    void viewsOfOtherContainersBecomePlainOnes() {
        TreeMap<Integer, String> map = new TreeMap<>(Map.of(1, "a", 2, "b"));
        List<Object> views = List.of(
                map.descendingMap(),
                map.keySet(),
                map.values(),
                map.entrySet(),
                new ArrayList<>(map.keySet()).subList(0, 1));
        assertThat(anything.hits(views)).allSatisfy(hit -> assertThat(hit).hasToString(views.toString()));
    }

    static Stream<Object> unstorable() {
        return Stream.of(
                new TreeSet<>(Comparator.comparing(String::length)),
                new LinkedHashMap<>(16, 0.75f, true),
                new IdentityHashMap<>(),
                new Properties(),
                EnumSet.of(Month.MAY),
                new Object(),
                new JdkValuesTest(),
                (Runnable) () -> {},
                new SimpleTimeZone(1234, "Europe/Paris"),
                BigInteger.TEN.pow(10_001));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("unstorable")
    void whatAnotherNodeCouldNotRebuildIsUnstorable(Object value) {
        assertThatThrownBy(() -> anything.bytes(value))
                .isInstanceOfSatisfying(
                        UnstorableValueException.class,
                        e -> assertThat(e.tooLarge()).isFalse());
    }
}
