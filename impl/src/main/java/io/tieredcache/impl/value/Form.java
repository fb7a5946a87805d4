package io.tieredcache.impl.value;

import io.tieredcache.impl.types.ResolvedType;
import org.jspecify.annotations.Nullable;

/** One concrete kind of value that a {@link Slot} may hold: a {@link Leaf} or a {@link Composite}. */
abstract class Form {
    /** The type of what this form builds. */
    final ResolvedType type;

    /** Names the form in JSON where it is not its slot's usual one. Set before the form is published. */
    String tag;

    Form(ResolvedType type, String tag) {
        this.type = type;
        this.tag = tag;
    }

    /** Whether an instance itself can change, whatever its parts are. */
    abstract boolean isMutable();

    /** Whether every instance is deeply immutable. May say no for a recursive type. */
    abstract boolean isFrozen();

    /** Copies a stored value that is a shallow tree, sharing what is immutable. */
    abstract Object copy(Object value);

    /**
     * Builds an instance.
     *
     * @param shell an instance made earlier, to be filled or refilled, or null
     * @param parts belongs to the form from here on
     */
    abstract Object assemble(@Nullable Object shell, @Nullable Object[] parts);

    /** As {@link #assemble}, for parts that have never been assembled before. */
    Object assembleChecked(@Nullable Object shell, @Nullable Object[] parts) {
        return assemble(shell, parts);
    }

    abstract void describe(Shape shape);
}
