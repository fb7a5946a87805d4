package io.tieredcache.impl.cdi;

import static io.tieredcache.impl.cdi.MarkedMethod.READING;
import static io.tieredcache.impl.cdi.MarkedMethod.WRITING;

import io.tieredcache.CacheKey;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.AroundTimeout;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the methods of a class that our annotations cover. CDI ignores an annotation on a method that is overridden. Here
 * one on an abstract or interface method carries over, and so does any eviction or put, which would otherwise be lost.
 */
final class MethodScan {
    private static final Set<Class<? extends Annotation>> CALLBACKS = Set.of(
            Inject.class,
            Produces.class,
            PostConstruct.class,
            PreDestroy.class,
            AroundInvoke.class,
            AroundTimeout.class);
    private static final Set<Signature> OF_OBJECT = Set.of(
            new Signature("toString", List.of()),
            new Signature("hashCode", List.of()),
            new Signature("clone", List.of()),
            new Signature("equals", List.of(Object.class)));

    private final Class<?> bean;
    private final Map<Method, AnnotatedMethod<?>> known = new HashMap<>();
    private final List<Class<?>> hierarchy = new ArrayList<>();
    private final Annotations ofClass;

    private MethodScan(AnnotatedType<?> type) {
        bean = type.getJavaClass();
        ofClass = Annotations.of(type.getAnnotations());
        type.getMethods().forEach(method -> known.put(method.getJavaMember(), method));
        for (Class<?> level = bean; level != null && level != Object.class; level = level.getSuperclass()) {
            hierarchy.add(level);
        }
        for (int i = 0; i < hierarchy.size(); i++) {
            Arrays.stream(hierarchy.get(i).getInterfaces())
                    .filter(next -> !hierarchy.contains(next))
                    .forEach(hierarchy::add);
        }
    }

    static List<MarkedMethod> of(AnnotatedType<?> type) {
        return new MethodScan(type).scan();
    }

    private List<MarkedMethod> scan() {
        List<Method> methods = hierarchy.stream()
                .flatMap(level -> Arrays.stream(level.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic())
                .toList();
        if (methods.stream()
                .noneMatch(
                        method -> isMarked(method) || inherited(List.of(method)).hasAny(READING))) {
            return List.of();
        }
        Map<Object, List<Method>> overrides = new LinkedHashMap<>();
        for (Method method : methods) {
            boolean overridable = (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
            overrides
                    .computeIfAbsent(overridable ? Signature.in(bean, method) : method, first -> new ArrayList<>())
                    .add(method);
        }
        List<MarkedMethod> marked = new ArrayList<>();
        for (List<Method> declarations : overrides.values()) {
            // An interface may be listed ahead of a sub-interface whose default method implements it.
            declarations.sort(Comparator.comparing(method -> Modifier.isAbstract(method.getModifiers())));
            MarkedMethod method = mark(declarations);
            if (method != null) {
                marked.add(method);
            }
        }
        marked.sort(Comparator.comparing(MarkedMethod::toString));
        return marked;
    }

    private @Nullable MarkedMethod mark(List<Method> declarations) {
        Method running = declarations.get(0);
        Method annotated = declarations.stream()
                .filter(method -> (method.equals(running) || isContract(method))
                        ? isMarked(method)
                        : on(method).hasAny(WRITING))
                .findFirst()
                .orElse(null);
        Annotations inherited = inherited(declarations);
        if (annotated == null && !(inherited.hasAny(READING) && isCoverable(running))) {
            return null;
        }
        Annotations own = on(running);
        if (annotated != null && !annotated.equals(running)) {
            own = own.then(new Annotations(on(annotated).all().stream()
                    .filter(annotation -> annotation.annotationType().getPackage() == CacheKey.class.getPackage())
                    .toList()));
        }
        if (own.hasAny(WRITING)) {
            inherited = new Annotations(inherited.all().stream()
                    .filter(annotation -> !READING.contains(annotation.annotationType()))
                    .toList());
        }
        return new MarkedMethod(
                bean,
                List.copyOf(declarations),
                annotated == null ? running : annotated,
                own.then(inherited),
                declarations.stream()
                        .map(this::keyParameters)
                        .filter(positions -> !positions.isEmpty())
                        .findFirst()
                        .orElse(List.of()),
                annotated == null);
    }

    /** The class's annotations, then ours on the interfaces that declare the method. */
    private Annotations inherited(List<Method> declarations) {
        Annotations inherited = ofClass;
        for (Method method : declarations) {
            Class<?> owner = method.getDeclaringClass();
            if (owner.isInterface()) {
                inherited = inherited.then(new Annotations(Arrays.stream(owner.getAnnotations())
                        .filter(annotation -> READING.contains(annotation.annotationType()))
                        .toList()));
            }
        }
        return inherited;
    }

    private boolean isMarked(Method method) {
        Annotations annotations = on(method);
        return annotations.hasAny(READING) || annotations.hasAny(WRITING) || annotations.hasAny(MarkedMethod.TAGGING);
    }

    private static boolean isContract(Method method) {
        return Modifier.isAbstract(method.getModifiers())
                || method.getDeclaringClass().isInterface();
    }

    private boolean isCoverable(Method method) {
        return Modifier.isPublic(method.getModifiers())
                && !Modifier.isStatic(method.getModifiers())
                && method.getReturnType() != void.class
                && !OF_OBJECT.contains(Signature.of(method))
                && !on(method).hasAny(CALLBACKS)
                && Arrays.stream(method.getParameters())
                        .noneMatch(parameter -> parameter.isAnnotationPresent(Observes.class)
                                || parameter.isAnnotationPresent(ObservesAsync.class));
    }

    private List<Integer> keyParameters(Method method) {
        AnnotatedMethod<?> annotated = known.get(method);
        return IntStream.range(0, method.getParameterCount())
                .filter(i -> annotated != null
                        ? annotated.getParameters().get(i).isAnnotationPresent(CacheKey.class)
                        : method.getParameters()[i].isAnnotationPresent(CacheKey.class))
                .boxed()
                .toList();
    }

    /** CDI's view where it has one, since other extensions may have changed it. */
    private Annotations on(Method method) {
        AnnotatedMethod<?> annotated = known.get(method);
        Collection<Annotation> direct =
                annotated != null ? annotated.getAnnotations() : List.of(method.getAnnotations());
        return Annotations.of(direct);
    }
}
