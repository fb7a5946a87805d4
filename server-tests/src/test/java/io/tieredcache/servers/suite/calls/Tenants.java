package io.tieredcache.servers.suite.calls;

import io.tieredcache.KeyScope;
import jakarta.enterprise.context.ApplicationScoped;

/** Keeps tenants apart in one cache. */
@ApplicationScoped
public class Tenants implements KeyScope {
    private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    @Override
    public String current(String cache) {
        return cache.equals("by-tenant") ? CURRENT.get() : null;
    }

    @Override
    public void runIn(String tenant, Runnable task) {
        CURRENT.set(tenant);
        try {
            task.run();
        } finally {
            CURRENT.remove();
        }
    }
}
