package io.tieredcache.it.protection;

import io.tieredcache.KeyScope;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.function.Supplier;

/** The tenant that a thread works for; none, unless it is {@link #as} one. */
@ApplicationScoped
public class Tenants implements KeyScope {
    private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    static String current() {
        return CURRENT.get();
    }

    static <T> T as(String tenant, Supplier<T> work) {
        String before = CURRENT.get();
        CURRENT.set(tenant);
        try {
            return work.get();
        } finally {
            CURRENT.set(before);
        }
    }

    @Override
    public String current(String cache) {
        return current();
    }

    @Override
    public void runIn(String scope, Runnable task) {
        as(scope, () -> {
            task.run();
            return null;
        });
    }
}
