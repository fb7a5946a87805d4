package io.tieredcache.impl.cdi;

import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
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

    static final Set<Class<? extends Annotation>> READING = Set.of(TieredCached.class, HotKey.class, DualKey.class);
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
