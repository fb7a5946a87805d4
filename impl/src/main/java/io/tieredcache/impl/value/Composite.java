package io.tieredcache.impl.value;

import io.tieredcache.impl.types.ResolvedType;
import org.jspecify.annotations.Nullable;

/** A value that is taken apart into other values, and assembled from them. */
abstract class Composite extends Form {
    Composite(ResolvedType type, String tag) {
        super(type, tag);
    }

    /** A new array of the fields or elements; a map gives keys and values in turn. */
    abstract @Nullable Object[] parts(Object value);

    abstract Slot slot(int index);

    /** The bytes of an instance with so many parts, without the parts. */
    abstract long weigh(int size);

    /** As {@link #parts}, for an application's own instance, which may hide more than a copy would hold. */
    @Nullable
    Object[] examine(Object value) {
        return parts(value);
    }

    /** Whether an instance can exist before its parts, as one in every cycle must. */
    boolean hasShell() {
        return false;
    }

    Object shell(int size) {
        throw new UnsupportedOperationException(tag + " is made from its parts");
    }

    /** Whether parts come as keys and values. */
    boolean isPaired() {
        return false;
    }

    /** Whether assembling calls {@code hashCode} or {@code compareTo} on the elements or keys. */
    boolean isKeyed() {
        return false;
    }

    /** Whether an assembled instance holds its parts: constructors may change them, and sets may merge them. */
    boolean holds(Object built, @Nullable Object[] parts) {
        return true;
    }

    /** Whether an assembled instance can look up each of its keys. */
    boolean finds(Object built, @Nullable Object[] parts) {
        return true;
    }

    @Override
    Object copy(Object value) {
        if (isFrozen()) {
            return value;
        }
        @Nullable Object[] parts = parts(value);
        boolean needed = isMutable();
        for (int i = 0; i < parts.length; i++) {
            Object part = parts[i];
            parts[i] = slot(i).copy(part);
            needed |= !identical(parts[i], part);
        }
        return needed ? assemble(null, parts) : value;
    }

    @SuppressWarnings("ReferenceEquality") // Identity is the point.
    static boolean identical(@Nullable Object one, @Nullable Object other) {
        return one == other;
    }
}
