package io.tieredcache.impl.value;

import io.tieredcache.impl.value.Container.Backing;
import io.tieredcache.impl.value.Container.Order;
import java.util.AbstractMap.SimpleEntry;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of JDK containers. Their private classes are recognised by making a sample of each. */
@SuppressWarnings("JdkObsolete") // Applications choose their collections.
final class ContainerTable {
    private final List<Container> rows = new ArrayList<>();

    private ContainerTable() {}

    static List<Container> rows() {
        ContainerTable table = new ContainerTable();
        table.addPlain();
        table.addImmutable();
        table.addWrappers();
        for (Order order : Order.values()) {
            table.addSorted(order);
        }
        return List.copyOf(table.rows);
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum class is known only at run time.
    private void addPlain() {
        plain(ArrayList::new);
        plain(size -> new HashSet<>(capacityFor(size)));
        plain(size -> new HashMap<>(capacityFor(size)));
        plain(size -> new LinkedHashSet<>(capacityFor(size)));
        plain(size -> new LinkedHashMap<>(capacityFor(size)));
        plain(ArrayDeque::new);
        plain(size -> new LinkedList<>());
        plain(Vector::new);
        plain(size -> new Stack<>());
        plain(size -> new Hashtable<>(Collisions.hashtableCapacity(size)));
        plain(size -> new ConcurrentHashMap<>());
        plain(size -> ConcurrentHashMap.newKeySet());
        plain(size -> new ConcurrentLinkedQueue<>());
        plain(size -> new ConcurrentLinkedDeque<>());
        plain(size -> new CopyOnWriteArrayList<>());
        List<Class<?>> enumSets = List.of(
                EnumSet.noneOf(Order.class).getClass(),
                EnumSet.noneOf(Character.UnicodeScript.class).getClass());
        Backing enumSet = (size, element) -> EnumSet.noneOf((Class) element);
        Backing enumMap = (size, key) -> new EnumMap(key);
        rows.add(new Container("EnumSet", EnumSet.class, enumSets, enumSet, null, true, null));
        rows.add(new Container("EnumMap", EnumMap.class, List.of(EnumMap.class), enumMap, null, true, null));
    }

    private void addImmutable() {
        List<Object> none = List.of();
        List<Object> one = List.of(1);
        List<Object> two = List.of(1, 2);
        List<Object> three = List.of(1, 2, 3);
        listed("List.of", List.class, false, parts -> List.of(parts.toArray()), one);
        // Longer List.of lists share a class with those of Stream.toList, which allow null.
        listed("toList", List.class, false, parts -> parts.stream().toList(), three);
        alias(three.subList(0, 1), Collections.nCopies(1, 1));
        listed("Set.of", Set.class, false, parts -> Set.of(parts.toArray()), one, three);
        listed("emptyList", List.class, false, parts -> Collections.emptyList(), none);
        listed("emptySet", Set.class, false, parts -> Collections.emptySet(), none);
        listed("emptyMap", Map.class, false, parts -> Collections.emptyMap(), none);
        listed("singletonList", List.class, false, parts -> Collections.singletonList(parts.get(0)), one);
        listed("singleton", Set.class, false, parts -> Collections.singleton(parts.get(0)), one);
        listed("singletonMap", Map.class, false, parts -> Collections.singletonMap(parts.get(0), parts.get(1)), two);
        listed("Map.of", Map.class, false, ContainerTable::mapOf, none, two);
        listed("Optional", Optional.class, false, parts -> parts.stream().findFirst(), none);
        listed("Map.entry", Map.Entry.class, false, parts -> Map.entry(parts.get(0), parts.get(1)), two);
        listed(
                "SimpleImmutableEntry",
                SimpleImmutableEntry.class,
                false,
                parts -> new SimpleImmutableEntry<>(parts.get(0), parts.get(1)),
                two);
        listed("SimpleEntry", SimpleEntry.class, true, parts -> new SimpleEntry<>(parts.get(0), parts.get(1)), two);
        listed("Arrays.asList", List.class, true, parts -> Arrays.asList(parts.toArray()), none);
    }

    /** An unmodifiable view counts as immutable, since nobody else has the backing that it is rebuilt on. */
    private void addWrappers() {
        List<Object> none = List.of();
        listed("unmodifiableCollection", Collection.class, false, Collections::unmodifiableCollection, none);
        listed("unmodifiableList", List.class, false, Collections::unmodifiableList, none, new LinkedList<>());
        listed("synchronizedList", List.class, true, Collections::synchronizedList, none, new LinkedList<>());
        addWrappers(null, LinkedHashSet::new, LinkedHashMap::new);
    }

    private void addWrappers(@Nullable Order order, Supplier<Set<Object>> set, Supplier<Map<Object, Object>> map) {
        wrapped("unmodifiableSet", Set.class, false, order, set, Collections::unmodifiableSet);
        wrapped("unmodifiableMap", Map.class, false, order, map, Collections::unmodifiableMap);
        wrapped("synchronizedSet", Set.class, true, order, set, Collections::synchronizedSet);
        wrapped("synchronizedMap", Map.class, true, order, map, Collections::synchronizedMap);
    }

    private void addSorted(Order order) {
        Supplier<TreeSet<Object>> set = () -> new TreeSet<>(order.comparator());
        Supplier<TreeMap<Object, Object>> map = () -> new TreeMap<>(order.comparator());
        plain(order, size -> set.get());
        plain(order, size -> map.get());
        plain(order, size -> new PriorityQueue<>(order.comparator()));
        plain(order, size -> new ConcurrentSkipListSet<>(order.comparator()));
        plain(order, size -> new ConcurrentSkipListMap<>(order.comparator()));
        addWrappers(order, set::get, map::get);
        wrapped("unmodifiableSortedSet", SortedSet.class, false, order, set, Collections::unmodifiableSortedSet);
        wrapped("unmodifiableSortedMap", SortedMap.class, false, order, map, Collections::unmodifiableSortedMap);
        wrapped(
                "unmodifiableNavigableSet",
                NavigableSet.class,
                false,
                order,
                set,
                Collections::unmodifiableNavigableSet);
        alias(Collections.emptyNavigableSet());
        wrapped(
                "unmodifiableNavigableMap",
                NavigableMap.class,
                false,
                order,
                map,
                Collections::unmodifiableNavigableMap);
        alias(Collections.emptyNavigableMap());
    }

    private void plain(IntFunction<Object> create) {
        plain(null, create);
    }

    private void plain(@Nullable Order order, IntFunction<Object> create) {
        Class<?> type = create.apply(0).getClass();
        String tag = type.getSimpleName() + (order == null ? "" : order.suffix);
        rows.add(new Container(tag, type, List.of(type), (size, unused) -> create.apply(size), null, true, order));
    }

    /** A kind that is made from a list of its parts. */
    @SafeVarargs
    @SuppressWarnings("unchecked") // The seal gets this row's own backing.
    private void listed(
            String tag, Class<?> type, boolean mutable, Function<List<Object>, Object> seal, List<Object>... samples) {
        List<Class<?>> classes = new ArrayList<>();
        for (List<Object> sample : samples) {
            classes.add(seal.apply(sample).getClass());
        }
        Backing list = (size, unused) -> new ArrayList<>(size);
        rows.add(new Container(
                tag, type, List.copyOf(classes), list, parts -> seal.apply((List<Object>) parts), mutable, null));
    }

    @SuppressWarnings("unchecked") // The seal gets this row's own backing.
    private <T> void wrapped(
            String name,
            Class<?> type,
            boolean mutable,
            @Nullable Order order,
            Supplier<T> backing,
            Function<T, Object> seal) {
        rows.add(new Container(
                name + (order == null ? "" : " sorted" + order.suffix),
                type,
                List.of(seal.apply(backing.get()).getClass()),
                (size, unused) -> backing.get(),
                filled -> seal.apply((T) filled),
                mutable,
                order));
    }

    /** Stores further classes as the last row's kind. */
    private void alias(Object... samples) {
        Container row = rows.remove(rows.size() - 1);
        List<Class<?>> classes = Stream.concat(
                        row.classes().stream(), Arrays.stream(samples).<Class<?>>map(Object::getClass))
                .toList();
        rows.add(new Container(row.tag(), row.type(), classes, row.backing(), row.seal(), row.mutable(), row.order()));
    }

    private static Map<?, ?> mapOf(List<Object> parts) {
        Map.Entry<?, ?>[] entries = new Map.Entry<?, ?>[parts.size() / 2];
        Arrays.setAll(entries, i -> Map.entry(parts.get(2 * i), parts.get(2 * i + 1)));
        return Map.ofEntries(entries);
    }

    /** The table that a default hash map grows to, so that it iterates in the same order. */
    private static int capacityFor(int size) {
        return Math.max(16, (int) Math.ceil(size / 0.75));
    }
}
