package io.tieredcache.impl.types;

import io.leangen.geantyref.CaptureType;
import io.leangen.geantyref.GenericTypeReflector;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A type without variables or wildcards, each replaced by its value or bound. Unlike captured types these compare
 * equal, so a walk through a recursive type comes to an end.
 *
 * @param arguments one for each type parameter; for an array, the element type
 */
public record ResolvedType(Class<?> raw, List<ResolvedType> arguments) {
    public static final ResolvedType OBJECT = new ResolvedType(Object.class, List.of());

    /** Stops types such as {@code class Chain<T> { Chain<List<T>> next; }}, which grow without end. */
    private static final int MAX_SIZE = 64;

    /** Resolves a declared type, and throws {@link UnsupportedTypeException} if it holds a type variable. */
    public static ResolvedType of(Type type) {
        return resolve(type, Map.of());
    }

    /** The type of a field that this class declares or inherits. */
    public ResolvedType typeOf(Field field) {
        ResolvedType type = resolve(
                field.getGenericType(), asSupertype(field.getDeclaringClass()).bindings());
        if (type.size() > MAX_SIZE) {
            throw new UnsupportedTypeException("its type arguments nest without end; give it a fixed type");
        }
        // A T[] field may well hold an Object[].
        return field.getType().isArray() ? new ResolvedType(field.getType(), type.arguments) : type;
    }

    /** This type seen as one of its supertypes: {@code List<String>} as {@code Iterable<String>}. */
    public ResolvedType asSupertype(Class<?> supertype) {
        return raw == supertype ? this : resolve(patternOf(raw, supertype), bindings());
    }

    /** A subclass with the arguments that this type implies: {@code Ok<String>} for a {@code Result<String>}. */
    public ResolvedType asSubtype(Class<?> subclass) {
        if (subclass == raw) {
            return this;
        }
        Map<Type, ResolvedType> found = new HashMap<>();
        match(patternOf(subclass, raw), found);
        return new ResolvedType(
                subclass,
                Arrays.stream(subclass.getTypeParameters())
                        .map(variable -> narrower(found.getOrDefault(variable, OBJECT), variable))
                        .toList());
    }

    public ResolvedType argument(int index) {
        return arguments.get(index);
    }

    /** The supertype in terms of the subclass's own type variables. */
    private static Type patternOf(Class<?> subclass, Class<?> supertype) {
        List<Type> parents = new ArrayList<>(List.of(subclass.getGenericInterfaces()));
        if (subclass.getSuperclass() != null) {
            parents.add(subclass.getGenericSuperclass());
        }
        return parents.stream()
                .map(parent -> GenericTypeReflector.getExactSuperType(parent, supertype))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(supertype);
    }

    private void match(Type pattern, Map<Type, ResolvedType> found) {
        if (pattern instanceof TypeVariable) {
            found.put(pattern, this);
        } else if (pattern instanceof ParameterizedType generic && generic.getRawType() == raw) {
            for (int i = 0; i < arguments.size(); i++) {
                argument(i).match(generic.getActualTypeArguments()[i], found);
            }
        }
    }

    private Map<Type, ResolvedType> bindings() {
        Map<Type, ResolvedType> bindings = new HashMap<>();
        TypeVariable<?>[] variables = raw.getTypeParameters();
        for (int i = 0; i < variables.length; i++) {
            bindings.put(variables[i], argument(i));
        }
        return bindings;
    }

    private static ResolvedType resolve(Type type, Map<Type, ResolvedType> bindings) {
        if (type instanceof Class<?> plain) {
            return plain.isArray() ? arrayOf(resolve(plain.getComponentType(), bindings)) : erased(plain);
        }
        if (type instanceof ParameterizedType generic) {
            Class<?> raw = (Class<?>) generic.getRawType();
            List<ResolvedType> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                arguments.add(narrower(resolve(argument, bindings), raw.getTypeParameters()[arguments.size()]));
            }
            return new ResolvedType(raw, List.copyOf(arguments));
        }
        if (type instanceof GenericArrayType array) {
            return arrayOf(resolve(array.getGenericComponentType(), bindings));
        }
        if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0], bindings);
        }
        if (type instanceof CaptureType capture) {
            return narrower(resolve(capture.getWildcardType(), bindings), capture.getTypeVariable());
        }
        ResolvedType bound = bindings.get(type);
        if (bound == null) {
            throw new UnsupportedTypeException(
                    "the type variable " + type.getTypeName() + " is not resolved; declare a concrete type");
        }
        return bound;
    }

    private static ResolvedType arrayOf(ResolvedType element) {
        return new ResolvedType(element.raw.arrayType(), List.of(element));
    }

    /** A raw type. Its arguments are its variables' bounds, cut off below that, as {@code T extends Node<T>} needs. */
    private static ResolvedType erased(Class<?> raw) {
        return new ResolvedType(
                raw,
                Arrays.stream(raw.getTypeParameters())
                        .map(variable -> narrower(OBJECT, variable))
                        .toList());
    }

    private static ResolvedType narrower(ResolvedType argument, TypeVariable<?> variable) {
        Class<?> bound = GenericTypeReflector.erase(variable);
        if (bound == argument.raw || !argument.raw.isAssignableFrom(bound)) {
            return argument;
        }
        return new ResolvedType(
                bound,
                Arrays.stream(bound.getTypeParameters()).map(unused -> OBJECT).toList());
    }

    private int size() {
        return 1 + arguments.stream().mapToInt(ResolvedType::size).sum();
    }

    @Override
    public String toString() {
        if (raw.isArray()) {
            return argument(0) + "[]";
        }
        return arguments.isEmpty()
                ? raw.getName()
                : arguments.stream().map(Object::toString).collect(Collectors.joining(", ", raw.getName() + "<", ">"));
    }
}
