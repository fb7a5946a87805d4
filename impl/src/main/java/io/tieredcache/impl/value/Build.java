package io.tieredcache.impl.value;

import io.tieredcache.impl.value.Schedule.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a graph's objects for the first time and checks them, so that later copies need no check. */
final class Build {
    private final List<Action> actions;
    private final Object[] objects;

    private Build(Graph graph, boolean careful) {
        this.actions = Schedule.of(graph, careful);
        this.objects = new Object[graph.drafts.size()];
        actions.forEach(this::perform);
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

    private void perform(Action action) {
        Draft draft = action.draft();
        try {
            objects[draft.index] = action.shellOnly()
                    ? ((Composite) draft.form).shell(draft.parts.length)
                    : draft.form.assembleChecked(objects[draft.index], partsOf(draft));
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
            if (!form.holds(built, parts) || (draft.reachesCycle && !form.finds(built, parts))) {
                throw new UnstorableValueException("a rebuilt " + form.type + " differs from the original; "
                        + (form instanceof RecordForm
                                ? "its constructor must leave the components of an existing record as they are"
                                : "its elements' equals and hashCode must not change once they are added"));
            }
        }
    }

    private @Nullable Object[] partsOf(Draft draft) {
        @Nullable Object[] parts = draft.parts.clone();
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] instanceof Draft part) {
                parts[i] = objects[part.index];
            }
        }
        return parts;
    }
}
