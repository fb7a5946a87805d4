package io.tieredcache.servers.small;

import io.tieredcache.DualKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.TieredEvict;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.Set;
import java.util.UUID;

/** The smallest application: each load gives a new value. */
@ApplicationScoped
public class Greeter {
    @Inject
    TieredCaches caches;

    @Transactional
    @TieredCached(name = "greetings")
    @DualKey
    public String greet(String key) {
        return UUID.randomUUID().toString();
    }

    @TieredEvict(name = "greetings")
    public void forget(String key) {}

    public Set<String> caches() {
        return caches.names();
    }
}
