package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.value.UnstorableValueException;
import io.tieredcache.impl.value.ValueModel;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.Bean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call of a cached method again, on another thread and through all interceptors. The first call's
 * {@code InvocationContext} can't be used: once that call has returned, proceeding fails or loops on an EJB.
 */
final class Repeater {
    /** After a call went astray, for lack of its caller's context, callers load on their own threads for this long. */
    private static final long SUSPENSION_NANOS = Duration.ofMinutes(1).toNanos();

    private final StandIn standIn;
    private final Bean<?> bean;
    private final Type view;
    private final Method method;
    private final MarkedMethod marked;
    private volatile @Nullable List<Optional<ValueModel>> parameters;
    private volatile long suspendedUntil = System.nanoTime();

    private Repeater(StandIn standIn, Bean<?> bean, Type view, Method method, MarkedMethod marked) {
        this.standIn = standIn;
        this.bean = bean;
        this.view = view;
        this.method = method;
        this.marked = marked;
    }

    /** Returns null if the method is in none of the bean's types. */
    static @Nullable Repeater of(StandIn standIn, Bean<?> bean, MarkedMethod marked) {
        for (Method method : marked.declarations()) {
            for (Type view : bean.getTypes()) {
                if (method.getDeclaringClass().isAssignableFrom(GenericTypeReflector.erase(view))
                        && method.trySetAccessible()) {
                    return new Repeater(standIn, bean, view, method, marked);
                }
            }
        }
        return null;
    }

    /** Copies of the arguments that another thread can use; null if there can be none, or the call must stay here for now. */
    @Nullable
    Object @Nullable [] copy(@Nullable Object[] arguments) {
        if (System.nanoTime() - suspendedUntil < 0) {
            return null;
        }
        List<Optional<ValueModel>> models = models();
        @Nullable Object[] copies = new Object[arguments.length];
        try {
            for (int i = 0; i < copies.length; i++) {
                Object argument = arguments[i];
                if (argument != null && models.get(i).isEmpty()) {
                    return null;
                }
                copies[i] = argument == null
                        ? null
                        : models.get(i).orElseThrow().snapshot(argument).value();
            }
        } catch (UnstorableValueException cannotBeCopied) {
            return null;
        }
        return copies;
    }

    void suspend() {
        suspendedUntil = System.nanoTime() + SUSPENSION_NANOS;
    }

    /** Calls the bean's contextual reference. */
    @Nullable
    Object call(@Nullable Object[] arguments) throws Exception {
        CreationalContext<?> context = standIn.beans().createCreationalContext(bean);
        try {
            return callOn(standIn.beans().getReference(bean, view, context), arguments);
        } finally {
            context.release();
        }
    }

    @Nullable
    Object callOn(Object instance, @Nullable Object[] arguments) throws Exception {
        return invoke(method, instance, arguments);
    }

    /** Throws what the method throws. */
    static @Nullable Object invoke(Method method, Object instance, @Nullable Object[] arguments) throws Exception {
        try {
            return method.invoke(instance, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    /** Made on first need, since most methods are never repeated. */
    private List<Optional<ValueModel>> models() {
        List<Optional<ValueModel>> known = parameters;
        if (known == null) {
            known = marked.parameterTypes().stream().map(this::modelOf).toList();
            parameters = known;
        }
        return known;
    }

    private Optional<ValueModel> modelOf(Type type) {
        try {
            return Optional.of(
                    ValueModel.of(GenericTypeReflector.box(type), marked.bean().getClassLoader()));
        } catch (IllegalArgumentException cannotBeCopied) {
            return Optional.empty();
        }
    }
}
