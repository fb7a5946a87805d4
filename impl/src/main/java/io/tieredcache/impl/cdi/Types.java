package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Resolves and compares generic types. */
final class Types {
    private Types() {}

    static Type[] parameters(Method method, Class<?> bean) {
        return Modifier.isStatic(method.getModifiers())
                ? method.getGenericParameterTypes()
                : GenericTypeReflector.getParameterTypes(method, bean);
    }

    static Type result(Method method, Class<?> bean) {
        return GenericTypeReflector.getReturnType(method, bean);
    }

    /** One of the arguments that the type gives a supertype; a wildcard's bound, and {@code Object} for a raw type. */
    static Type argument(Type type, Class<?> supertype, int index) {
        Type found = GenericTypeReflector.getExactSuperType(type, supertype) instanceof ParameterizedType generic
                ? generic.getActualTypeArguments()[index]
                : Object.class;
        return found instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : found;
    }

    static boolean accepts(Type wanted, Type given) {
        return GenericTypeReflector.isSuperType(GenericTypeReflector.box(wanted), GenericTypeReflector.box(given));
    }

    static boolean same(Type a, Type b) {
        return accepts(a, b) && accepts(b, a);
    }

    static boolean each(List<Type> wanted, List<Type> given, BiPredicate<Type, Type> test) {
        return wanted.size() == given.size()
                && IntStream.range(0, wanted.size()).allMatch(i -> test.test(wanted.get(i), given.get(i)));
    }

    static String describe(List<Type> types) {
        return types.stream()
                .map(type -> type.getTypeName().replaceAll("\\bjava\\.lang\\.(?=[A-Z])", ""))
                .collect(Collectors.joining(",", "(", ")"));
    }
}
