package io.tieredcache.impl.value;

import io.tieredcache.impl.value.Schedule.Action;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a graph's objects for the first time and checks them, so that later copies need no check. */
final class Build {
    private final List<Action> actions;
    private final Object[] objects;

    private Build(Graph graph, boolean careful) {
        this.objects = new Object[graph.drafts.size()];
        this.actions = graph.tree ? List.of() : Schedule.of(graph, careful);
        if (graph.tree) {
            // A tree's drafts stand after their parts.
            graph.drafts.forEach(draft -> make(draft, partsOf(draft)));
        }
        actions.forEach(action -> make(action.draft(), action.shellOnly() ? null : partsOf(action.draft())));
        // Only now, since a record's constructor may change a collection that it is given.
        graph.drafts.forEach(this::verify);
    }

    static Build of(Graph graph) {
        if (graph.isTooCostlyToHash()) {
            throw new UnstorableValueException(
                    "its sets and maps share so many nested keys that hashing them explodes");
        }
        try {
            return new Build(graph, false);
        } catch (UnstorableValueException e) {
            if (!graph.drafts.get(graph.drafts.size() - 1).reachesCycle) {
                throw e;
            }
            return new Build(graph, true);
        }
    }

    Object root() {
        return objects[objects.length - 1];
    }

    Plan plan() {
        return new Plan(actions, objects);
    }

    /** Takes null for an empty shell. */
    private void make(Draft draft, @Nullable Object @Nullable [] parts) {
        try {
            objects[draft.index] = parts == null
                    ? ((Composite) draft.form).shell(draft.parts.length)
                    : draft.form.assembleChecked(objects[draft.index], parts);
        } catch (UnstorableValueException e) {
            throw e;
        } catch (RuntimeException e) {
            // The application's message may hold values.
            throw new UnstorableValueException(
                    "rebuilding a " + draft.form.type + " threw " + e.getClass().getName());
        }
    }

    private void verify(Draft draft) {
        if (draft.form instanceof Composite form && !(form instanceof BeanForm)) {
            Object built = objects[draft.index];
            @Nullable Object[] parts = partsOf(draft);
            if (!form.holds(built, parts)
                    || isRearranged(form, built, parts)
                    || (draft.reachesCycle && !form.finds(built, parts))) {
                throw new UnstorableValueException("a rebuilt " + form.type + " differs from the original; "
                        + (form instanceof RecordForm
                                ? "its constructor must leave the components of an existing record as they are"
                                : "its elements' equals and hashCode must not change once they are added, and no record's"
                                        + " constructor may change it in place"));
            }
        }
    }

    private static boolean isRearranged(Composite form, Object built, @Nullable Object[] parts) {
        return (built instanceof List || built instanceof Object[])
                && !Arrays.equals(form.parts(built), parts, (kept, given) -> Composite.identical(kept, given) ? 0 : 1);
    }

    private @Nullable Object[] partsOf(Draft draft) {
        @Nullable Object[] parts = new Object[draft.parts.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = draft.parts[i] instanceof Draft part ? objects[part.index] : draft.parts[i];
        }
        return parts;
    }
}
