package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.Scalar;
import io.tieredcache.impl.types.Scalars;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the slots and forms of one model: at deployment those that the declarations show, and later, under its lock,
 * those of the classes that turn up.
 */
final class SlotResolver {
    private final ClassNames classNames;
    private final Map<ResolvedType, Slot> slots = new HashMap<>();
    private final List<ResolvedType> added = new ArrayList<>();

    SlotResolver(ClassLoader applicationLoader) {
        this.classNames = new ClassNames(applicationLoader);
    }

    synchronized Slot slot(ResolvedType type) {
        Slot slot = slots.get(type);
        if (slot == null) {
            slot = new Slot(type, this);
            slots.put(type, slot);
            added.add(type);
            declare(slot);
        }
        return slot;
    }

    private void declare(Slot slot) {
        Class<?> raw = slot.type.raw();
        Refusals.check(raw);
        Scalar scalar = Scalars.declaredAs(raw);
        Form usual = null;
        List<Form> forms = new ArrayList<>();
        if (scalar != null) {
            usual = new ScalarForm(scalar);
        } else if (raw.isArray()) {
            usual = array(slot, raw);
        } else if (Classes.isJdk(raw)) {
            usual = usualJdkForm(slot);
        } else {
            usual = Classes.isAbstract(raw) ? null : object(slot.type);
            addPermitted(slot, raw, forms);
        }
        if (usual != null) {
            forms.add(usual);
            slot.frozen = usual.isFrozen() && (scalar != null || Modifier.isFinal(raw.getModifiers()));
        }
        slot.declare(List.copyOf(forms), usual);
    }

    private @Nullable Form usualJdkForm(Slot slot) {
        Class<?> raw = slot.type.raw();
        if (raw.isAssignableFrom(String.class)) {
            return new ScalarForm(Objects.requireNonNull(Scalars.declaredAs(String.class)));
        }
        for (Container kind : Containers.ALL) {
            if (raw.isAssignableFrom(kind.type())) {
                return container(slot, kind);
            }
        }
        if (Scalars.ALL.stream().noneMatch(scalar -> raw.isAssignableFrom(scalar.type()))) {
            throw new UnsupportedTypeException(raw.getName()
                    + " is a JDK type whose state is closed to us; hold its data in a record or a supported type");
        }
        return null;
    }

    private void addPermitted(Slot slot, Class<?> type, List<Form> forms) {
        if (!type.isSealed() || type.isEnum()) {
            return;
        }
        Class<?>[] permitted = type.getPermittedSubclasses();
        Arrays.sort(permitted, Comparator.comparing(Class::getName));
        for (Class<?> subclass : permitted) {
            boolean concrete = subclass.isEnum() || !Classes.isAbstract(subclass);
            if (concrete && forms.stream().noneMatch(form -> form.type.raw() == subclass)) {
                forms.add(subtype(slot, subclass));
            }
            addPermitted(slot, subclass, forms);
        }
    }

    /** The form for a value whose class the slot has not seen. */
    synchronized Form formOf(Slot slot, Object value, @Nullable Container kind) {
        if (slot.refusal != null) {
            throw new UnsupportedTypeException(slot.refusal);
        }
        if (kind != null) {
            return admit(slot, () -> container(slot, kind));
        }
        if (value instanceof UnloadedCollection.Marker) {
            return admit(slot, () -> UnloadedCollection.like(value, slot.type));
        }
        Class<?> type = Classes.classOf(value);
        return admit(slot, () -> ofClass(slot, type));
    }

    /** The form for a tag, which is untrusted. */
    synchronized Form formTagged(Slot slot, String tag) {
        JsonReader.require(slot.refusal == null, "a field that is always null has a value");
        Container kind = Containers.tagged(tag);
        Form form = admit(slot, () -> {
            Form known = kind != null ? container(slot, kind) : UnloadedCollection.tagged(tag, slot.type);
            return known != null ? known : ofClass(slot, classNames.load(tag, slot.type));
        });
        JsonReader.require(form.tag.equals(tag), "a subclass has other fields in this release");
        return form;
    }

    private Form admit(Slot slot, Supplier<Form> create) {
        Form form = atomically(create);
        if (!Classes.boxed(slot.type.raw()).isAssignableFrom(form.type.raw())) {
            throw new UnsupportedTypeException("a " + form.type + " stands where " + slot.type + " is declared");
        }
        return slot.register(form);
    }

    /** Forgets the half-built slots of a type that turns out to be unsupported. */
    private <T> T atomically(Supplier<T> build) {
        int mark = added.size();
        try {
            return build.get();
        } catch (RuntimeException | Error e) {
            List<ResolvedType> unfinished = added.subList(mark, added.size());
            unfinished.forEach(slots::remove);
            unfinished.clear();
            throw e;
        }
    }

    private Form ofClass(Slot slot, Class<?> type) {
        Form known = slot.registered(type);
        if (known != null) {
            return known;
        }
        Scalar scalar = Scalars.forInstancesOf(type);
        if (scalar != null) {
            return new ScalarForm(scalar);
        }
        classNames.checkLoadable(type, slot.type);
        if (type.isArray()) {
            return array(slot, type);
        }
        Form form = subtype(slot, type);
        // The model's own shape can't cover a class that no declaration names.
        Shape shape = new Shape();
        form.describe(shape);
        form.tag = ClassNames.tag(type, shape);
        return form;
    }

    private Form subtype(Slot slot, Class<?> type) {
        Refusals.check(type);
        Scalar constants = Scalars.declaredAs(type);
        return constants != null ? new ScalarForm(constants) : object(slot.type.asSubtype(type));
    }

    private Form array(Slot slot, Class<?> type) {
        Class<?> component = type.getComponentType();
        if (component.isPrimitive()) {
            return new PrimitiveArrayForm(type);
        }
        return new ArrayForm(
                type, slot(slot.type.raw().isArray() ? slot.type.argument(0) : ResolvedType.of(component)));
    }

    /** Every generic JDK type that a container can be declared as has its element, or key and value, as arguments. */
    private Form container(Slot slot, Container kind) {
        int count =
                Collection.class.isAssignableFrom(kind.type()) ? 1 : kind.type().getTypeParameters().length;
        List<ResolvedType> arguments = slot.type.arguments();
        List<ResolvedType> parts = arguments.size() >= count
                ? arguments.subList(0, count)
                : Collections.nCopies(count, ResolvedType.OBJECT);
        return new ContainerForm(kind, parts.stream().map(this::slot).toList());
    }

    private Form object(ResolvedType type) {
        Class<?> raw = type.raw();
        List<Field> fields = UnloadedEntity.isStandIn(raw) ? UnloadedEntity.fieldsOf(raw) : Classes.fieldsOf(raw);
        List<Slot> members = fields.stream()
                .map(field -> UnsupportedTypeException.within(field, () -> member(type, field)))
                .toList();
        return raw.isRecord() ? new RecordForm(type, fields, members) : new BeanForm(type, fields, members);
    }

    /** A transient field is stored like any other; if its type can't be, its owner is storable while it is null. */
    private Slot member(ResolvedType owner, Field field) {
        try {
            return atomically(() -> slot(owner.typeOf(field)));
        } catch (UnsupportedTypeException e) {
            if (!Weaving.isTransient(field)) {
                throw e;
            }
            Slot onlyNull = new Slot(ResolvedType.of(field.getType()), this);
            onlyNull.refusal = "it is transient but not null, and " + e.getMessage();
            return onlyNull;
        }
    }
}
