package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.tieredcache.impl.types.ResolvedType;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A value that refers to no other. As a {@link Draft}, a mutable leaf's only part is the instance to copy. */
abstract class Leaf extends Form {
    Leaf(Class<?> type, String tag) {
        super(ResolvedType.of(type), tag);
    }

    abstract void write(Object value, JsonGenerator out) throws IOException;

    /** Reads from the current token, which is not null, to the value's last. */
    abstract Object read(JsonParser in) throws IOException;

    abstract long weigh(Object value);

    boolean same(Object one, Object other) {
        return Objects.deepEquals(one, other);
    }

    @Override
    final boolean isFrozen() {
        return !isMutable();
    }

    @Override
    final Object assemble(@Nullable Object shell, @Nullable Object[] parts) {
        return copy(Objects.requireNonNull(parts[0]));
    }

    @Override
    final void describe(Shape shape) {
        shape.add(type);
    }
}
