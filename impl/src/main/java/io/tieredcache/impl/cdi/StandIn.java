package io.tieredcache.impl.cdi;

import io.tieredcache.KeyScope;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a caller on another thread: with a request scope active, and in that caller's {@link KeyScope}.
 *
 * @param entersScopes whether the application's {@link KeyScope#runIn} does anything
 */
record StandIn(BeanManager beans, @Nullable KeyScope keyScope, boolean entersScopes) {

    /** The scope could not be entered, so nothing has run. */
    static final class WrongScopeException extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        WrongScopeException(String cache) {
            super("KeyScope.current gave another scope for cache " + cache
                    + " in the background; make KeyScope.runIn enter the scope");
        }
    }

    static StandIn of(BeanManager beans, Advisers advisers) {
        Bean<?> bean = advisers.resolve(KeyScope.class, beans);
        KeyScope scope = advisers.reference(KeyScope.class, beans);
        if (bean == null || scope == null) {
            return new StandIn(beans, null, false);
        }
        // A proxy overrides every method, so a bean's own class has to tell; a producer's product is taken as it is.
        Class<?> type = KeyScope.class.isAssignableFrom(bean.getBeanClass()) ? bean.getBeanClass() : scope.getClass();
        boolean entersScopes = Arrays.stream(type.getMethods())
                .anyMatch(method -> method.getName().equals("runIn")
                        && method.getDeclaringClass() != KeyScope.class
                        && !type.isSynthetic());
        return new StandIn(beans, scope, entersScopes);
    }

    <T extends @Nullable Object> T inRequest(Callable<T> task) throws Exception {
        try (Instance.Handle<RequestContextController> request =
                beans.createInstance().select(RequestContextController.class).getHandle()) {
            boolean activated = request.get().activate();
            try {
                return task.call();
            } finally {
                if (activated) {
                    request.get().deactivate();
                }
            }
        }
    }

    @Nullable
    Object inScope(String cache, @Nullable String scope, Callable<@Nullable Object> task) throws Exception {
        if (keyScope == null) {
            return inRequest(task);
        }
        FutureTask<@Nullable Object> checked = new FutureTask<>(() -> {
            if (!Objects.equals(keyScope.current(cache), scope)) {
                throw new WrongScopeException(cache);
            }
            return task.call();
        });
        return inRequest(() -> {
            if (scope == null) {
                checked.run();
            } else {
                keyScope.runIn(scope, checked);
            }
            if (checked.cancel(false)) {
                throw new WrongScopeException(cache);
            }
            try {
                return checked.get();
            } catch (ExecutionException e) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            }
        });
    }
}
