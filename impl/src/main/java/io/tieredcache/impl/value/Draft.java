package io.tieredcache.impl.value;

import org.jspecify.annotations.Nullable;

/** One object of a value, taken apart. Each part is null, an immutable leaf, or another draft. */
final class Draft {
    private static final Object[] NOT_YET = {};

    final Form form;

    @Nullable
    Object[] parts = NOT_YET;

    /** The place in {@link Graph#drafts}; negative while the parts are being gathered. */
    int index = -1;

    /** Whether more than one slot holds it. */
    boolean shared;

    boolean immutable;
    boolean reachesCycle;

    /** How many objects the {@code hashCode} of a record or collection visits. */
    long hashCost = 1;

    Draft(Form form) {
        this.form = form;
    }

    boolean hasShell() {
        return form instanceof Composite composite && composite.hasShell();
    }
}
