package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link Container} with the slots of its elements, or of its keys and values. */
@SuppressWarnings("unchecked") // Slots check the elements' classes.
final class ContainerForm extends Composite {
    private final Container kind;
    private final Slot first;
    private final Slot second;
    private final boolean paired;
    private final boolean keyed;
    private final boolean frozenParts;
    private final boolean arrayList;
    private final int bytesPerItem;

    ContainerForm(Container kind, List<Slot> slots) {
        super(
                new ResolvedType(
                        kind.type(), slots.stream().map(slot -> slot.type).toList()),
                kind.tag());
        Class<?> raw = kind.type();
        this.kind = kind;
        this.first = slots.get(0);
        this.second = slots.get(slots.size() - 1);
        this.paired = Map.class.isAssignableFrom(raw);
        this.keyed = paired || Set.class.isAssignableFrom(raw) || kind.order() != null;
        this.frozenParts = first.frozen && second.frozen;
        this.arrayList = raw == ArrayList.class;
        boolean ofEnums = raw == EnumSet.class || raw == EnumMap.class;
        this.bytesPerItem = keyed && !ofEnums ? 48 : raw == LinkedList.class ? 24 : 4;
        if (ofEnums && !first.type.raw().isEnum()) {
            throw new UnsupportedTypeException("the enum of an " + tag + " is not declared; declare it");
        }
    }

    @Override
    boolean isMutable() {
        return kind.mutable();
    }

    @Override
    boolean isFrozen() {
        return frozenParts && !kind.mutable();
    }

    @Override
    boolean isPaired() {
        return paired;
    }

    @Override
    boolean isKeyed() {
        return keyed;
    }

    @Override
    Slot slot(int index) {
        return index % 2 == 0 ? first : second;
    }

    @Override
    long weigh(int size) {
        return (keyed ? 96 : 24) + Heap.ofArray(byte.class, (long) bytesPerItem * (paired ? size / 2 : size));
    }

    @Override
    @Nullable
    Object[] examine(Object value) {
        if (value instanceof LinkedHashMap<?, ?> map && reordersOnAccess((Map<Object, Object>) map.clone())) {
            throw new UnsupportedTypeException("a LinkedHashMap in access order changes when read; copy it");
        }
        return parts(value);
    }

    /** The JDK has no getter for this, so a clone is tried out. */
    private static boolean reordersOnAccess(Map<Object, Object> probe) {
        probe.clear();
        List.of(1, 2, 1).forEach(key -> probe.put(key, key));
        return probe.keySet().iterator().next().equals(2);
    }

    @Override
    @Nullable
    Object[] parts(Object value) {
        if (paired) {
            List<@Nullable Object> parts = new ArrayList<>(2 * ((Map<?, ?>) value).size());
            ((Map<?, ?>) value).forEach((key, each) -> {
                parts.add(key);
                parts.add(each);
            });
            return parts.toArray();
        }
        if (value instanceof Optional<?> optional) {
            return optional.isEmpty() ? new Object[0] : new Object[] {optional.get()};
        }
        return value instanceof Collection<?> elements
                ? elements.toArray(new Object[0])
                : new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()};
    }

    @Override
    boolean hasShell() {
        return kind.seal() == null;
    }

    @Override
    Object shell(int size) {
        return kind.backing().create(paired ? size / 2 : size, first.type.raw());
    }

    @Override
    Object assemble(@Nullable Object shell, @Nullable Object[] parts) {
        Object backing = shell == null ? shell(parts.length) : shell;
        if (paired && backing instanceof Map) {
            Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) backing;
            map.clear();
            for (int i = 0; i < parts.length; i += 2) {
                map.put(parts[i], parts[i + 1]);
            }
        } else {
            Collection<@Nullable Object> elements = (Collection<@Nullable Object>) backing;
            elements.clear();
            elements.addAll(Arrays.asList(parts));
        }
        UnaryOperator<Object> seal = kind.seal();
        return seal == null ? backing : seal.apply(backing);
    }

    @Override
    Object assembleChecked(@Nullable Object shell, @Nullable Object[] parts) {
        if (keyed && Collisions.areExcessive(kind, parts, paired ? 2 : 1)) {
            throw new UnstorableValueException(
                    "the keys of a large " + tag + " collide so often that each copy would crawl; use a List");
        }
        return assemble(shell, parts);
    }

    @Override
    boolean holds(Object built, @Nullable Object[] parts) {
        if (paired) {
            return 2 * ((Map<?, ?>) built).size() == parts.length;
        }
        return (built instanceof Collection<?> elements ? elements.size() : parts(built).length) == parts.length;
    }

    @Override
    boolean finds(Object built, @Nullable Object[] parts) {
        if ((paired ? ((Map<?, ?>) built).keySet() : built) instanceof Set<?> keys) {
            for (int i = 0; i < parts.length; i += paired ? 2 : 1) {
                if (!keys.contains(parts[i])) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    Object copy(Object value) {
        if (frozenParts && value instanceof HashMap<?, ?> map) {
            return map.clone();
        }
        if (frozenParts && value instanceof HashSet<?> set) {
            return set.clone();
        }
        if (!arrayList || !(value instanceof ArrayList<?> list)) {
            return super.copy(value);
        }
        if (list.isEmpty()) {
            return new ArrayList<>();
        }
        if (frozenParts) {
            return list.clone();
        }
        List<@Nullable Object> copy = new ArrayList<>(list.size());
        for (int i = 0; i < list.size(); i++) {
            copy.add(first.copy(list.get(i)));
        }
        return copy;
    }

    @Override
    void describe(Shape shape) {
        shape.add(first);
        shape.add(second);
    }
}
