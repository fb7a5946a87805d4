package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.value.Schedule.Action;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes copies of a value that is no shallow tree. It is a flat list of steps over numbered objects, so a copy needs
 * neither recursion nor an identity map. It never refers to the value's root, under which it is kept weakly.
 */
final class Plan {
    /**
     * @param constants the immutable parts, with gaps for the others
     * @param links for each gap, its position and the number of the object that fills it; null to make a shell
     */
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Step(int target, Form form, @Nullable Object[] constants, int @Nullable [] links) {}

    private final Step[] steps;
    private final int size;

    /** Leaves out the immutable objects, and shares those of an earlier build. */
    Plan(List<Action> actions, Object[] built) {
        this.size = built.length;
        this.steps = actions.stream()
                .filter(action -> !action.draft().immutable)
                .map(action -> stepFor(action, built))
                .toArray(Step[]::new);
    }

    private static Step stepFor(Action action, Object[] built) {
        Draft draft = action.draft();
        @Nullable Object[] constants = draft.parts.clone();
        int[] links = new int[2 * constants.length];
        int count = 0;
        for (int i = 0; i < constants.length; i++) {
            if (constants[i] instanceof Draft part) {
                constants[i] = part.immutable ? built[part.index] : null;
                if (!part.immutable) {
                    links[count++] = i;
                    links[count++] = part.index;
                }
            }
        }
        return new Step(draft.index, draft.form, constants, action.shellOnly() ? null : Arrays.copyOf(links, count));
    }

    Object copy(Object stored) {
        if (steps.length == 0) {
            return stored;
        }
        @Nullable Object[] objects = new Object[size];
        for (Step step : steps) {
            int[] links = step.links;
            if (links == null) {
                objects[step.target] = ((Composite) step.form).shell(step.constants.length);
                continue;
            }
            @Nullable Object[] parts = step.constants.clone();
            for (int i = 0; i < links.length; i += 2) {
                parts[links[i]] = objects[links[i + 1]];
            }
            objects[step.target] = step.form.assemble(objects[step.target], parts);
        }
        return Objects.requireNonNull(objects[size - 1]);
    }

    /** Counts the steps, and the boxes and mutable leaves that only they hold. */
    long heapBytes() {
        long bytes = 128;
        for (Step step : steps) {
            bytes += 40 + Heap.ofArray(Object.class, step.constants.length);
            bytes += step.links == null ? 0 : Heap.ofArray(int.class, step.links.length);
            for (int i = 0; i < step.constants.length; i++) {
                if (step.form instanceof Leaf leaf) {
                    bytes += leaf.weigh(Objects.requireNonNull(step.constants[i]));
                } else if (step.links != null && ((Composite) step.form).slot(i).primitive) {
                    bytes += 16;
                }
            }
        }
        return bytes;
    }
}
