package io.tieredcache.impl.cdi;

import jakarta.enterprise.inject.Stereotype;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The annotations in force on something, nearest first, with those that its stereotypes and bindings bring along. */
record Annotations(List<Annotation> all) {

    static Annotations of(Collection<Annotation> direct) {
        List<Annotation> all = new ArrayList<>(direct);
        for (int i = 0; i < all.size(); i++) {
            Class<? extends Annotation> type = all.get(i).annotationType();
            if (type.isAnnotationPresent(Stereotype.class) || type.isAnnotationPresent(InterceptorBinding.class)) {
                for (Annotation brought : type.getAnnotations()) {
                    if (!all.contains(brought)) {
                        all.add(brought);
                    }
                }
            }
        }
        return new Annotations(all);
    }

    Annotations then(Annotations farther) {
        List<Annotation> both = new ArrayList<>(all);
        both.addAll(farther.all);
        return new Annotations(both);
    }

    <A extends Annotation> @Nullable A find(Class<A> type) {
        return all.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
    }

    boolean hasAny(Collection<Class<? extends Annotation>> types) {
        return all.stream().anyMatch(annotation -> types.contains(annotation.annotationType()));
    }

    /** The {@code value} of the nearest annotation of that name, as text; empty if there is none. */
    String valueOf(String typeName) {
        for (Annotation annotation : all) {
            if (annotation.annotationType().getName().equals(typeName)) {
                try {
                    return String.valueOf(
                            annotation.annotationType().getMethod("value").invoke(annotation));
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError(e.getMessage(), e);
                }
            }
        }
        return "";
    }

    /** By name, for annotations of an API that may be absent. */
    boolean has(String typeName) {
        return all.stream()
                .anyMatch(annotation -> annotation.annotationType().getName().equals(typeName));
    }
}
