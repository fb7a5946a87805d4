package io.tieredcache.servers.scoped;

import io.tieredcache.KeyScope;
import io.tieredcache.servers.small.Greeter;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** Lives in an EAR's web module, which the library in {@code lib} can't see. */
@ApplicationScoped
public class Region implements KeyScope {
    private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    @Inject
    Greeter greeter;

    @Override
    public String current(String cache) {
        return CURRENT.get();
    }

    public String greetIn(String region, String key) {
        CURRENT.set(region);
        try {
            return greeter.greet(key);
        } finally {
            CURRENT.remove();
        }
    }
}
