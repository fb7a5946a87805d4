package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method of a bean class that our annotations cover.
 *
 * @param declarations the method that runs, then those that it overrides or implements
 * @param annotated the declaration whose parameter names the annotations refer to
 * @param annotations all that apply to it, the class's too
 * @param keyParameters the positions marked {@code @CacheKey}
 * @param coveredByClass whether it carries none of our annotations itself
 */
record MarkedMethod(
        Class<?> bean,
        List<Method> declarations,
        Method annotated,
        Annotations annotations,
        List<Integer> keyParameters,
        boolean coveredByClass) {

    static final Set<Class<? extends Annotation>> READING =
            Set.of(TieredCached.class, HotKey.class, DualKey.class, TieredBatch.class);
    static final Set<Class<? extends Annotation>> TAGGING = Set.of(CacheTag.class, CacheTag.List.class);
    private static final Set<Class<?>> BATCHES = Set.of(Collection.class, List.class, Set.class, Iterable.class);
    static final Set<Class<? extends Annotation>> WRITING =
            Set.of(TieredEvict.class, TieredEvict.List.class, TieredPut.class);

    Method method() {
        return declarations.get(0);
    }

    boolean reads() {
        return annotations.hasAny(READING);
    }

    boolean writes() {
        return annotations.hasAny(WRITING);
    }

    List<TieredEvict> evictions() {
        TieredEvict.List several = annotations.find(TieredEvict.List.class);
        TieredEvict one = annotations.find(TieredEvict.class);
        if (several != null) {
            return List.of(several.value());
        }
        return one == null ? List.of() : List.of(one);
    }

    List<CacheTag> tags() {
        CacheTag.List several = annotations.find(CacheTag.List.class);
        CacheTag one = annotations.find(CacheTag.class);
        return several != null ? List.of(several.value()) : one == null ? List.of() : List.of(one);
    }

    /** Whether a call must stay on its thread: it has been moved to one of its own, or needs its caller's transaction. */
    boolean isBoundToThread() {
        return annotations.all().stream()
                        .anyMatch(annotation ->
                                annotation.annotationType().getSimpleName().equals("Asynchronous"))
                || annotations.valueOf("jakarta.transaction.Transactional").equals("MANDATORY")
                || annotations.valueOf("jakarta.ejb.TransactionAttribute").equals("MANDATORY");
    }

    /** The position of a batch method's keys, or -1 for any other method. Throws the mend if it has none. */
    int batchParameter() {
        if (annotations.find(TieredBatch.class) == null) {
            return -1;
        }
        List<Type> types = parameterTypes();
        int[] found = IntStream.range(0, types.size())
                .filter(i -> BATCHES.contains(GenericTypeReflector.erase(types.get(i))))
                .filter(i -> keyParameters.isEmpty() || keyParameters.contains(i))
                .toArray();
        if (found.length != 1) {
            throw new IllegalArgumentException(
                    "@TieredBatch needs exactly one key parameter that is a Collection, List or Set of keys");
        }
        return found[0];
    }

    /** The parameters' types as one key sees them: a batch's element stands in place of the batch. */
    List<Type> keyRoots() {
        List<Type> types = new ArrayList<>(parameterTypes());
        int batch = batchParameter();
        if (batch >= 0) {
            types.set(batch, Types.argument(types.get(batch), Iterable.class, 0));
        }
        return types;
    }

    /** The type of one entry's value. Throws the mend for a batch method that returns no fitting map. */
    Type valueType() {
        Type type = result().valueType();
        int batch = batchParameter();
        if (batch < 0) {
            return type;
        }
        Type key = keyRoots().get(batch);
        if (result().optional()
                || !Set.of(Map.class, HashMap.class, LinkedHashMap.class).contains(GenericTypeReflector.erase(type))
                || !Types.same(Types.argument(type, Map.class, 0), key)
                || GenericTypeReflector.erase(Types.argument(type, Map.class, 1)) == Optional.class) {
            throw new IllegalArgumentException("@TieredBatch needs the result Map<%s, V>, which leaves absent keys out"
                    .formatted(key.getTypeName()));
        }
        return Types.argument(type, Map.class, 1);
    }

    /** The method of that name that can answer in its place. Throws the mend if there is none. */
    Method fallback(String name) {
        for (Class<?> level = bean; level != null; level = level.getSuperclass()) {
            for (Method other : level.getDeclaredMethods()) {
                if (other.getName().equals(name)
                        && !other.isBridge()
                        && !declarations.contains(other)
                        && Types.each(List.of(Types.parameters(other, bean)), parameterTypes(), Types::accepts)
                        && Types.accepts(Types.result(method(), bean), Types.result(other, bean))
                        && other.trySetAccessible()) {
                    return other;
                }
            }
        }
        throw new IllegalArgumentException("its fallback needs another method of this class: %s %s%s"
                .formatted(Types.result(method(), bean).getTypeName(), name, Types.describe(parameterTypes())));
    }

    List<Type> parameterTypes() {
        return List.of(Types.parameters(method(), bean));
    }

    ResultShape result() {
        return ResultShape.of(Types.result(method(), bean));
    }

    /** Why CDI can't intercept it, with the mend; null if it can. */
    @Nullable
    String obstacle() {
        int modifiers = method().getModifiers();
        if (Modifier.isStatic(modifiers)) {
            return "CDI can't intercept a static method; make it an instance method";
        }
        if (Modifier.isPrivate(modifiers)) {
            return "CDI can't intercept a private method; make it public, and call it through an injected bean";
        }
        if (Modifier.isFinal(modifiers)) {
            return "CDI can't intercept a final method; remove final";
        }
        return Modifier.isFinal(bean.getModifiers())
                ? "CDI can't intercept a final class; remove final from the class"
                : null;
    }

    /** Unique to the bean class and the method; also the default name of its cache. */
    @Override
    public String toString() {
        return bean.getName() + "." + method().getName() + Types.describe(List.<Type>of(method().getParameterTypes()));
    }
}
