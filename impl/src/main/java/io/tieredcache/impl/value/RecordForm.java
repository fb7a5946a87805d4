package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record. Only its constructor can set its fields, so what the constructor did to them is checked. */
final class RecordForm extends ObjectForm {
    private final MethodHandle constructor;

    // Composed on first use. Racing threads would make equal ones.
    private @Nullable MethodHandle copier;

    RecordForm(ResolvedType type, List<Field> fields, List<Slot> slots) {
        super(type, fields, slots, false);
        this.constructor = Handles.constructor(type.raw(), fields).asSpreader(Object[].class, fields.size());
    }

    @Override
    Object assemble(@Nullable Object shell, @Nullable Object[] parts) {
        try {
            return (Object) constructor.invokeExact(parts);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    @Override
    MethodHandle reader(List<MethodHandle> fieldReaders) {
        return new RecordHandles(this).reader(fieldReaders);
    }

    @Override
    Object copy(Object value) {
        if (isFrozen() || fields.size() > Handles.MOST_ARGUMENTS) {
            return super.copy(value);
        }
        MethodHandle known = copier;
        if (known == null) {
            known = new RecordHandles(this).copier();
            copier = known;
        }
        try {
            return (Object) known.invokeExact(value);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    @Override
    boolean holds(Object built, @Nullable Object[] parts) {
        return sameParts(this, parts, parts(built));
    }

    private static boolean sameParts(Composite form, @Nullable Object[] given, @Nullable Object[] kept) {
        if (given.length != kept.length) {
            return false;
        }
        for (int i = 0; i < given.length; i++) {
            if (!identical(given[i], kept[i]) && !same(form.slot(i), given[i], kept[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether the constructor kept a faithful copy, even of a class without {@code equals}. */
    private static boolean same(Slot slot, @Nullable Object given, @Nullable Object kept) {
        if (given == null || kept == null) {
            return false;
        }
        if (slot.primitive) {
            return given.equals(kept);
        }
        Form form = slot.formOf(given);
        if (!form.equals(slot.formOf(kept))) {
            return false;
        }
        if (form instanceof Composite composite) {
            return sameParts(composite, composite.parts(given), composite.parts(kept))
                    || (composite.isKeyed() && given.equals(kept));
        }
        return ((Leaf) form).same(given, kept);
    }
}
