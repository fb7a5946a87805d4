package io.tieredcache.impl.value;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The order in which a graph's objects are made.
 *
 * <p>What reaches no cycle is simply made after its parts. Of the rest, whatever can exist without its parts first gets
 * an empty shell; a record or immutable collection can't, so those who hold it wait until it has been made.
 *
 * <p>A hash set in a cycle may then be filled before the fields that its elements' {@code hashCode} reads. The careful
 * order therefore starts by giving each bean the parts that exist already, and ends by filling such sets again.
 */
final class Schedule {
    /** Makes a draft's empty shell, or assembles it from its parts. */
    record Action(Draft draft, boolean shellOnly) {}

    private final List<Action> actions = new ArrayList<>();
    private final boolean[] exists;
    private final int[] partsReady;
    private final Map<Draft, List<Draft>> waiting = new HashMap<>();

    private Schedule(int size) {
        this.exists = new boolean[size];
        this.partsReady = new int[size];
    }

    static List<Action> of(Graph graph, boolean careful) {
        Schedule schedule = new Schedule(graph.drafts.size());
        List<Draft> cyclic = new ArrayList<>();
        for (Draft draft : graph.drafts) {
            if (draft.reachesCycle) {
                cyclic.add(draft);
            }
            if (!draft.reachesCycle || draft.hasShell()) {
                schedule.add(draft, draft.reachesCycle);
            }
        }
        for (Draft draft : cyclic) {
            if (careful && draft.form instanceof BeanForm) {
                schedule.add(draft, false);
            }
        }
        cyclic.forEach(schedule::addWhenReady);
        if (!schedule.waiting.isEmpty()) {
            throw new UnstorableValueException("it has a cycle of records and unmodifiable collections alone");
        }
        for (Draft draft : cyclic) {
            if (careful && draft.hasShell() && ((Composite) draft.form).isKeyed()) {
                schedule.add(draft, false);
            }
        }
        return schedule.actions;
    }

    private void add(Draft draft, boolean shellOnly) {
        actions.add(new Action(draft, shellOnly));
        exists[draft.index] = true;
    }

    private void addWhenReady(Draft first) {
        Deque<Draft> candidates = new ArrayDeque<>(List.of(first));
        while (!candidates.isEmpty()) {
            Draft draft = candidates.remove();
            if (isReadyOrWaits(draft)) {
                add(draft, false);
                List<Draft> released = waiting.remove(draft);
                candidates.addAll(released == null ? List.of() : released);
            }
        }
    }

    private boolean isReadyOrWaits(Draft draft) {
        for (; partsReady[draft.index] < draft.parts.length; partsReady[draft.index]++) {
            if (draft.parts[partsReady[draft.index]] instanceof Draft part && !exists[part.index]) {
                waiting.computeIfAbsent(part, unused -> new ArrayList<>()).add(draft);
                return false;
            }
        }
        return true;
    }
}
