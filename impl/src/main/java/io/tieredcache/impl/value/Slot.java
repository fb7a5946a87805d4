package io.tieredcache.impl.value;

import io.tieredcache.impl.types.ResolvedType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A place with a declared type: a result, field or element. It finds the {@link Form} of what is there, by class or by
 * tag. {@link SlotResolver} completes a slot before any other thread can reach it.
 */
final class Slot {
    final ResolvedType type;
    final boolean primitive;

    /** The forms that the declaration itself shows. */
    List<Form> declared = List.of();

    /** The form that is written without a tag. */
    @Nullable
    Form usual;

    /** Whether all that the slot can hold is deeply immutable. */
    boolean frozen;

    /** Why the slot can hold nothing but null, if so. */
    @Nullable
    String refusal;

    private @Nullable Class<?> usualClass;
    private final SlotResolver resolver;
    private final Map<Class<?>, Form> byClass = new ConcurrentHashMap<>();
    private final Map<String, Form> byTag = new ConcurrentHashMap<>();

    Slot(ResolvedType type, SlotResolver resolver) {
        this.type = type;
        this.primitive = type.raw().isPrimitive();
        this.resolver = resolver;
    }

    void declare(List<Form> forms, @Nullable Form usualForm) {
        declared = forms;
        usual = usualForm;
        forms.forEach(this::register);
        if (usualForm != null
                && (!(usualForm instanceof ContainerForm) || Containers.hasOneKind(usualForm.type.raw()))) {
            usualClass = usualForm.type.raw();
        }
    }

    /** Keeps one form for each tag, so that forms can be compared. */
    Form register(Form form) {
        return byTag.computeIfAbsent(form.tag, unused -> form);
    }

    /** The form that builds this class, if the slot has one already. */
    @Nullable
    Form registered(Class<?> built) {
        return byTag.values().stream()
                .filter(form -> form.type.raw() == built)
                .findAny()
                .orElse(null);
    }

    @Nullable
    Object copy(@Nullable Object value) {
        return value == null || frozen ? value : formOf(value).copy(value);
    }

    /** The usual form, if the value is of its very class, and so is no proxy. */
    @Nullable
    Form usualFor(Object value) {
        return value.getClass() == usualClass ? usual : null;
    }

    Form formOf(Object value) {
        Form form = usualFor(value);
        form = form != null ? form : byClass.get(value.getClass());
        return form != null ? form : discover(value);
    }

    private Form discover(Object value) {
        Container kind = refusal == null ? Containers.of(value) : null;
        Form known = kind == null ? null : byTag.get(kind.tag());
        Form form = known != null ? known : resolver.formOf(this, value, kind);
        if (kind == null || Containers.hasOneKind(value.getClass())) {
            byClass.put(value.getClass(), form);
        }
        return form;
    }

    Form formTagged(String tag) {
        Form form = byTag.get(tag);
        return form != null ? form : resolver.formTagged(this, tag);
    }

    /** Whether an object that another slot holds may be here as well. */
    boolean admits(Form form) {
        if (form.equals(usual)) {
            return true;
        }
        if (refusal != null || !type.raw().isAssignableFrom(form.type.raw())) {
            return false;
        }
        return type.arguments().isEmpty()
                || agree(type, type.raw().isArray() ? form.type : form.type.asSupertype(type.raw()));
    }

    /** Wildcards are gone by now, so arguments need only be related. */
    private static boolean agree(ResolvedType one, ResolvedType other) {
        if (one.raw() != other.raw() && !(one.raw().isArray() && other.raw().isArray())) {
            return one.raw().isAssignableFrom(other.raw()) || other.raw().isAssignableFrom(one.raw());
        }
        for (int i = 0; i < one.arguments().size(); i++) {
            if (!agree(one.argument(i), other.argument(i))) {
                return false;
            }
        }
        return true;
    }
}
