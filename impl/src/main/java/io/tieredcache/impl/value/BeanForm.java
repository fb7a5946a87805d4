package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class that is no record. Its fields are set directly, and none of its code runs. */
final class BeanForm extends ObjectForm {
    private final MethodHandle allocator;
    private final MethodHandle filler;
    private final MethodHandle copier;
    private final @Nullable Weaving weaving;

    BeanForm(ResolvedType type, List<Field> fields, List<Slot> slots) {
        super(type, fields, slots, canChange(type.raw(), fields));
        this.allocator = Handles.allocator(type.raw());
        this.filler = Handles.filler(fields);
        this.copier = Handles.copier(allocator, fields, slots);
        this.weaving = Weaving.of(type.raw(), fields);
    }

    private static boolean canChange(Class<?> type, List<Field> fields) {
        return Classes.isEntity(type) || fields.stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()));
    }

    /** The bean, or a stand-in if it is an entity that was never loaded. */
    Object unwrap(Object value) {
        return weaving == null ? value : weaving.unwrap(value);
    }

    @Override
    @Nullable
    Object[] examine(Object value) {
        @Nullable Object[] parts = parts(value);
        if (weaving != null) {
            weaving.correct(value, parts);
        }
        return parts;
    }

    @Override
    MethodHandle reader(List<MethodHandle> fieldReaders) {
        return Handles.maker(allocator, fields, JsonReader.class, fieldReaders::get);
    }

    @Override
    boolean hasShell() {
        return true;
    }

    @Override
    Object shell(int size) {
        try {
            return (Object) allocator.invokeExact();
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }

    @Override
    Object assemble(@Nullable Object shell, @Nullable Object[] parts) {
        Object bean = shell == null ? shell(parts.length) : shell;
        try {
            filler.invokeExact(bean, parts);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
        return bean;
    }

    @Override
    Object copy(Object value) {
        if (!isMutable()) {
            return super.copy(value);
        }
        try {
            return (Object) copier.invokeExact(value);
        } catch (Throwable e) {
            throw Classes.unchecked(e);
        }
    }
}
