package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.impl.engine.Source;
import io.tieredcache.impl.value.UnstorableValueException;
import io.tieredcache.impl.value.ValueModel;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call again for a refresh, on the bean's contextual reference and in a request scope of its own. The first call's
 * {@code InvocationContext} can't be used: once that call has returned, proceeding fails or loops on an EJB.
 */
final class Repeater {
    /** After a call went astray, for lack of its caller's context, callers refresh on their own threads for this long. */
    private static final long SUSPENSION_NANOS = Duration.ofMinutes(1).toNanos();

    private final BeanManager beans;
    private final Bean<?> bean;
    private final Type view;
    private final Method method;
    private final List<ValueModel> parameters;
    private volatile long suspendedUntil = System.nanoTime();

    private Repeater(BeanManager beans, Bean<?> bean, Type view, Method method, List<ValueModel> parameters) {
        this.beans = beans;
        this.bean = bean;
        this.view = view;
        this.method = method;
        this.parameters = parameters;
    }

    /** Returns null if the method is in none of the bean's types, or has a parameter that can't be copied. */
    static @Nullable Repeater of(BeanManager beans, Bean<?> bean, MarkedMethod marked) {
        List<ValueModel> parameters;
        try {
            parameters = marked.parameterTypes().stream()
                    .map(type -> ValueModel.of(
                            GenericTypeReflector.box(type), marked.bean().getClassLoader()))
                    .toList();
        } catch (IllegalArgumentException cannotBeCopied) {
            return null;
        }
        for (Method method : marked.declarations()) {
            for (Type view : bean.getTypes()) {
                if (method.getDeclaringClass().isAssignableFrom(GenericTypeReflector.erase(view))
                        && method.trySetAccessible()) {
                    return new Repeater(beans, bean, view, method, parameters);
                }
            }
        }
        return null;
    }

    Source.@Nullable Repeat repeat(@Nullable Object[] arguments) {
        if (System.nanoTime() - suspendedUntil < 0) {
            return null;
        }
        Object[] copies = new Object[arguments.length];
        try {
            for (int i = 0; i < copies.length; i++) {
                Object argument = arguments[i];
                copies[i] = argument == null
                        ? null
                        : parameters.get(i).snapshot(argument).value();
            }
        } catch (UnstorableValueException cannotBeCopied) {
            return null;
        }
        return new Source.Repeat() {
            @Override
            public void run() throws Exception {
                call(copies);
            }

            @Override
            public void wentAstray() {
                suspendedUntil = System.nanoTime() + SUSPENSION_NANOS;
            }
        };
    }

    private void call(Object[] arguments) throws Exception {
        try (Instance.Handle<RequestContextController> request =
                beans.createInstance().select(RequestContextController.class).getHandle()) {
            boolean activated = request.get().activate();
            CreationalContext<?> context = beans.createCreationalContext(bean);
            try {
                method.invoke(beans.getReference(bean, view, context), arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            } finally {
                context.release();
                if (activated) {
                    request.get().deactivate();
                }
            }
        }
    }
}
