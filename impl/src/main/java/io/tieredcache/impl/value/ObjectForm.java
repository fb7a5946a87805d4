package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.io.SerializedString;
import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Heap;
import io.tieredcache.impl.types.ResolvedType;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An application's record or class: a JSON object of all its fields, in a fixed order. */
abstract class ObjectForm extends Composite {
    final List<Field> fields;
    final SerializedString[] names;
    private final Slot[] slots;
    private final MethodHandle splitter;
    private final long bytes;
    private final boolean mutable;
    private final boolean frozen;

    // Composed on first use. Racing threads would make equal ones.
    private @Nullable MethodHandle memberReader;
    private @Nullable MethodHandle rowReader;

    ObjectForm(ResolvedType type, List<Field> fields, List<Slot> slots, boolean mutable) {
        super(type, type.raw().getName());
        Set<String> taken = new HashSet<>();
        this.fields = fields;
        this.names = fields.stream()
                .map(field ->
                        new SerializedString(taken.add(field.getName()) ? field.getName() : Classes.nameOf(field)))
                .toArray(SerializedString[]::new);
        this.slots = slots.toArray(Slot[]::new);
        this.splitter = Handles.splitter(fields);
        this.bytes = Heap.ofInstance(type.raw());
        this.mutable = mutable;
        this.frozen = !mutable && slots.stream().allMatch(slot -> slot.frozen);
    }

    /** {@code (JsonReader) Object}: makes an instance of what these handles read, one for each field and in their order. */
    abstract MethodHandle reader(List<MethodHandle> fieldReaders);

    /** Reads the fields straight into an instance. */
    final Object read(JsonReader in, boolean named) throws IOException {
        MethodHandle reader = named ? memberReader : rowReader;
        if (reader == null) {
            reader = reader(Readers.ofFields(this, named));
            if (named) {
                memberReader = reader;
            } else {
                rowReader = reader;
            }
        }
        try {
            return (Object) reader.invokeExact(in);
        } catch (IOException e) {
            throw e;
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    /** The name that a reader has yet to pass to get to the field; it has always seen the first. */
    final @Nullable SerializedString nameAhead(int field, boolean named) {
        return named && field > 0 ? names[field] : null;
    }

    @Override
    final boolean isMutable() {
        return mutable;
    }

    @Override
    final boolean isFrozen() {
        return frozen;
    }

    @Override
    final @Nullable Object[] parts(Object value) {
        Object[] parts = new Object[slots.length];
        try {
            splitter.invokeExact(parts, value);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
        return parts;
    }

    @Override
    final Slot slot(int index) {
        return slots[index];
    }

    @Override
    final long weigh(int size) {
        return bytes;
    }

    @Override
    final void describe(Shape shape) {
        shape.add(type);
        shape.add(type.raw().isRecord() ? "record" : "class");
        for (int i = 0; i < slots.length; i++) {
            shape.add(names[i].getValue());
            shape.add(slots[i]);
        }
    }
}
