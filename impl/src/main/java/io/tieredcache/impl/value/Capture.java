package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Takes one value apart into drafts, visiting each object once and loading nothing. */
final class Capture {
    final Graph graph = new Graph();
    private final IdentityHashMap<Object, Draft> seen = new IdentityHashMap<>();
    private @Nullable Field field;

    /** The value's draft, or the value itself if it is an immutable leaf. */
    Object take(Slot slot, Object value) {
        try {
            if (Providers.isUnloaded(unwrap(slot, value))) {
                throw new UnsupportedTypeException("the result is a JPA reference that was never loaded; load it");
            }
            return take(slot, value, 0);
        } catch (UnsupportedTypeException e) {
            throw new UnstorableValueException(
                    (field == null ? "" : "field " + Classes.nameOf(field) + ": ") + e.getMessage());
        }
    }

    private Object take(Slot slot, Object original, int depth) {
        if (slot.frozen && slot.usualFor(original) instanceof ScalarForm scalar) {
            graph.weigh(slot, scalar, original);
            return original;
        }
        return takeAny(slot, original, depth);
    }

    private Object takeAny(Slot slot, Object original, int depth) {
        Object value = unwrap(slot, original);
        // Each unwrapping makes a new stand-in, so their identity is the proxy's.
        Object identity = UnloadedEntity.isStandIn(value.getClass()) ? original : value;
        Form form = slot.formOf(value);
        if (form instanceof Leaf leaf && !leaf.isMutable()) {
            return graph.add(slot, leaf, leaf.copy(value));
        }
        Draft earlier = seen.get(identity);
        if (earlier != null) {
            if (!slot.admits(earlier.form)) {
                throw new UnsupportedTypeException("one object is both a " + earlier.form.type + " and a " + slot.type);
            }
            earlier.shared = true;
            graph.tree = false;
            return earlier;
        }
        if (form instanceof Leaf leaf) {
            Draft draft = (Draft) graph.add(slot, leaf, leaf.copy(value));
            seen.put(identity, draft);
            return draft;
        }
        return takeParts((Composite) form, value, identity, depth + 1);
    }

    private static Object unwrap(Slot slot, Object original) {
        Object value = slot.usualFor(original) != null ? original : Providers.unwrap(original);
        return slot.formOf(value) instanceof BeanForm bean ? bean.unwrap(value) : value;
    }

    private Draft takeParts(Composite form, Object value, Object identity, int depth) {
        if (depth > Graph.MAX_DEPTH) {
            throw new UnsupportedTypeException("it nests more than " + Graph.MAX_DEPTH + " levels deep; flatten it");
        }
        graph.tree &= depth <= Graph.MAX_TREE_DEPTH;
        Draft draft = new Draft(form);
        @Nullable Object[] parts = form.examine(value);
        // The JDK shares its empty immutable containers among all types.
        if (parts.length > 0 || form.isMutable() || form instanceof BeanForm) {
            seen.put(identity, draft);
        }
        Field outer = field;
        for (int i = 0; i < parts.length; i++) {
            field = form instanceof ObjectForm object ? object.fields.get(i) : outer;
            Object part = parts[i];
            parts[i] = part == null ? null : take(form.slot(i), part, depth);
        }
        field = outer;
        return graph.finish(draft, parts);
    }
}
