package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.config.GlobalOptions;
import io.tieredcache.impl.config.Problems;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Decorator;
import jakarta.enterprise.inject.spi.InterceptionType;
import jakarta.enterprise.inject.spi.Interceptor;
import jakarta.enterprise.inject.spi.Prioritized;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptors;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds what would run between our interceptor and a cached method, and so not on a hit: interceptors that are enabled in
 * {@code beans.xml} or at a still later priority, the bean's own {@code @AroundInvoke} method, and decorators.
 */
final class SkipCheck {
    private static final List<String> STANDARD_PACKAGES =
            List.of("jakarta.", "org.eclipse.microprofile.", Tiered.class.getPackageName());

    private final Application application;
    private final BeanManager beans;
    private final List<String> skippable;
    private final Problems problems;
    private final List<Interceptor<?>> later;

    SkipCheck(Application application, BeanManager beans, List<String> skippable, Problems problems) {
        this.application = application;
        this.beans = beans;
        this.skippable = skippable;
        this.problems = problems;
        this.later = application.interceptors.stream()
                .filter(interceptor ->
                        interceptor.intercepts(InterceptionType.AROUND_INVOKE) && comesLater(interceptor))
                .toList();
    }

    void check(MarkedMethod method) {
        for (Interceptor<?> interceptor : later) {
            if (interceptor.getInterceptorBindings().stream().allMatch(binding -> isBound(binding, method))) {
                skipped(
                        method,
                        "interceptor",
                        interceptor.getBeanClass(),
                        "enable it with a @Priority under " + TieredInterceptor.PRIORITY + " instead");
            }
        }
        for (Class<?> level = method.bean(); level != null; level = level.getSuperclass()) {
            if (Arrays.stream(level.getDeclaredMethods())
                    .anyMatch(own -> own.isAnnotationPresent(AroundInvoke.class))) {
                skipped(method, "@AroundInvoke method of", level, "move it to an interceptor with a @Priority");
            }
        }
        Bean<?> bean = application.beans.get(method.bean());
        for (Decorator<?> decorator : application.decorators) {
            if (bean != null && decorates(decorator, bean) && implementsMethod(decorator, method)) {
                skipped(
                        method,
                        "decorator",
                        decorator.getBeanClass(),
                        "move its work to an interceptor with a @Priority");
            }
        }
    }

    /** Whether one of the application's own interceptors, which may depend on the caller's thread, has a say in a call. */
    boolean isGuarded(MarkedMethod method) {
        Interceptors named = method.annotations().find(Interceptors.class);
        return (named != null && !Arrays.stream(named.value()).allMatch(this::isSkippable))
                || application.interceptors.stream()
                        .filter(interceptor -> !isSkippable(interceptor.getBeanClass()))
                        .map(Interceptor::getInterceptorBindings)
                        .anyMatch(bindings -> bindings.stream().allMatch(binding -> isBound(binding, method))
                                && !bindings.stream().allMatch(SkipCheck::isStandard));
    }

    private static boolean isStandard(Annotation binding) {
        return STANDARD_PACKAGES.stream().anyMatch(binding.annotationType().getName()::startsWith);
    }

    private boolean isSkippable(Class<?> type) {
        return skippable.contains(type.getName()) || skippable.contains(type.getCanonicalName());
    }

    private void skipped(MarkedMethod method, String kind, Class<?> type, String mend) {
        if (!isSkippable(type)) {
            List<String> extended = new ArrayList<>(skippable);
            extended.add(type.getName());
            problems.add(
                    method.toString(),
                    "a hit would skip the %s %s; %s, or if it need not run on a hit, set %s=%s"
                            .formatted(
                                    kind,
                                    type.getName(),
                                    mend,
                                    GlobalOptions.SKIPPABLE.name(),
                                    String.join(",", extended)));
        }
    }

    private boolean comesLater(Interceptor<?> interceptor) {
        if (interceptor instanceof Prioritized prioritized) {
            return prioritized.getPriority() >= TieredInterceptor.PRIORITY;
        }
        int place = application.interceptorOrder.indexOf(interceptor.getBeanClass());
        return place < 0 || place > application.interceptorOrder.indexOf(TieredInterceptor.class);
    }

    private boolean isBound(Annotation binding, MarkedMethod method) {
        Annotation present = method.annotations().find(binding.annotationType());
        return present != null && beans.areInterceptorBindingsEquivalent(binding, present);
    }

    private boolean decorates(Decorator<?> decorator, Bean<?> bean) {
        return bean.getTypes().stream().anyMatch(type -> mayMatch(decorator.getDelegateType(), type))
                && decorator.getDelegateQualifiers().stream()
                        .allMatch(wanted -> bean.getQualifiers().stream()
                                .anyMatch(present -> beans.areQualifiersEquivalent(wanted, present)));
    }

    /** Errs towards a match where type variables or wildcards are involved. */
    private static boolean mayMatch(Type delegate, Type type) {
        if (delegate instanceof ParameterizedType wanted && type instanceof ParameterizedType given) {
            return wanted.getRawType() == given.getRawType()
                    && Types.each(
                            List.of(wanted.getActualTypeArguments()),
                            List.of(given.getActualTypeArguments()),
                            (a, b) -> isOpen(a) || isOpen(b) || mayMatch(a, b));
        }
        return GenericTypeReflector.erase(delegate) == GenericTypeReflector.erase(type);
    }

    private static boolean isOpen(Type type) {
        return !(type instanceof Class<?> || type instanceof ParameterizedType);
    }

    private static boolean implementsMethod(Decorator<?> decorator, MarkedMethod method) {
        Class<?> type = decorator.getBeanClass();
        for (Method declared : method.declarations()) {
            if (declared.getDeclaringClass().isInterface()
                    && declared.getDeclaringClass().isAssignableFrom(type)) {
                return Arrays.stream(type.getMethods())
                        .anyMatch(own -> Signature.of(own).equals(Signature.of(declared))
                                && !Modifier.isAbstract(own.getModifiers())
                                && !own.isDefault());
            }
        }
        return false;
    }
}
