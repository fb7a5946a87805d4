package io.tieredcache.impl.key;

import io.tieredcache.impl.key.ItemsPart.EntryPart;
import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.Scalar;
import io.tieredcache.impl.types.Scalars;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Chooses the part for each declared type, or says why there is none. */
final class PartResolver {
    private static final String MEND =
            "use a record, a sealed type or a JDK value, or leave it out of the key with @CacheKey";

    private final Map<ResolvedType, Part> objects = new HashMap<>();

    /** The fields of the application's types that it has resolved. */
    List<String> fields() {
        return objects.keySet().stream()
                .map(type -> Classes.fieldsOf(type.raw()).toString())
                .sorted()
                .toList();
    }

    Part resolve(ResolvedType type) {
        Class<?> raw = type.raw();
        if (raw == Date.class) {
            // JPA hands out these subclasses for a Date.
            Set<Class<?>> dates = Scalars.ALL.stream()
                    .map(Scalar::type)
                    .filter(Date.class::isAssignableFrom)
                    .collect(Collectors.toSet());
            return choice(type, dates, Object::getClass);
        }
        if (raw == Collection.class) {
            return choice(type, Set.of(Set.class, List.class), value -> value instanceof Set ? Set.class : List.class);
        }
        if (raw.isSealed() && !raw.isEnum() && !Classes.isJdk(raw)) {
            Set<Class<?>> permitted = new LinkedHashSet<>();
            addPermitted(raw, permitted);
            return choice(type, permitted, Classes::classOf);
        }
        return exactly(type);
    }

    private static void addPermitted(Class<?> type, Set<Class<?>> found) {
        if (type.isEnum() || !type.isSealed() || !Classes.isAbstract(type)) {
            found.add(type);
        }
        if (type.isSealed() && !type.isEnum()) {
            for (Class<?> subclass : type.getPermittedSubclasses()) {
                addPermitted(subclass, found);
            }
        }
    }

    private Part choice(ResolvedType type, Set<Class<?>> classes, Function<Object, Class<?>> classify) {
        ChoicePart choice = new ChoicePart(type.raw(), classify);
        Map<String, Long> uses =
                classes.stream().collect(Collectors.groupingBy(Class::getSimpleName, Collectors.counting()));
        for (Class<?> each : classes) {
            String name = Objects.equals(uses.get(each.getSimpleName()), 1L) ? each.getSimpleName() : each.getName();
            // Whatever collection is no set counts as a list.
            choice.add(each, name, exactly(each == List.class ? type : type.asSubtype(each)));
        }
        return choice;
    }

    private Part exactly(ResolvedType type) {
        Class<?> raw = type.raw();
        Scalar scalar = Scalars.declaredAs(raw);
        if (scalar != null && scalar.keyable()) {
            return new ScalarPart(scalar, raw.isPrimitive());
        }
        if (raw.isArray() || raw == Optional.class) {
            return new ItemsPart(raw, resolve(type.argument(0)));
        }
        if (!Classes.isJdk(raw)) {
            return object(type);
        }
        if (Collection.class.isAssignableFrom(raw)) {
            return new ItemsPart(raw, resolve(type.asSupertype(Collection.class).argument(0)));
        }
        if (Map.class.isAssignableFrom(raw)) {
            ResolvedType map = type.asSupertype(Map.class);
            return new ItemsPart(raw, new EntryPart(resolve(map.argument(0)), resolve(map.argument(1))));
        }
        throw new UnsupportedTypeException(type + " has no value that is the same on every node; " + MEND);
    }

    private Part object(ResolvedType type) {
        Part known = objects.get(type);
        if (known != null) {
            return known;
        }
        if (Classes.isEntity(type.raw())) {
            throw new UnsupportedTypeException(
                    type + " is a JPA entity, whose fields change and load lazily; use its id as the key");
        }
        if (Classes.isAbstract(type.raw())) {
            throw new UnsupportedTypeException(
                    type + " is abstract and not sealed, so its fields are unknown; " + MEND);
        }
        ObjectPart part = new ObjectPart(type.raw());
        objects.put(type, part);
        for (Field field : Classes.fieldsOf(type.raw())) {
            part.add(field, UnsupportedTypeException.within(field, () -> member(type, field)));
        }
        return part;
    }

    private Part member(ResolvedType owner, Field field) {
        if (Modifier.isTransient(field.getModifiers())) {
            // Counting a memo would split equal keys, and ignoring real state would merge unequal ones.
            throw new UnsupportedTypeException("it is transient, so it may or may not tell keys apart; " + MEND);
        }
        return resolve(owner.typeOf(field));
    }
}
