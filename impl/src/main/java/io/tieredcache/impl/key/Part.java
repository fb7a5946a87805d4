package io.tieredcache.impl.key;

import io.tieredcache.impl.key.Frozen.Null;
import org.jspecify.annotations.Nullable;

/** How one declared type is frozen, written and read. Two frozen objects are equal exactly when their texts are. */
abstract class Part {
    private static final String NULL = "~";

    final Object freeze(@Nullable Object value, Allowance allowance) {
        return value == null ? Null.NULL : freezePresent(value, allowance);
    }

    final void write(Object frozen, StringBuilder out) {
        if (frozen instanceof Null) {
            out.append(NULL);
        } else {
            writePresent(frozen, out);
        }
    }

    /** May accept more than {@link #write} gives; the caller compares the texts. */
    final Object read(KeyText in) {
        return !isNeverNull() && in.skip(NULL) ? Null.NULL : readPresent(in);
    }

    boolean isNeverNull() {
        return false;
    }

    abstract Object freezePresent(Object value, Allowance allowance);

    abstract void writePresent(Object frozen, StringBuilder out);

    abstract Object readPresent(KeyText in);
}
