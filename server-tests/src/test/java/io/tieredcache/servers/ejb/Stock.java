package io.tieredcache.servers.ejb;

import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import jakarta.ejb.Stateless;
import java.util.UUID;

/** Lives in an EAR's EJB module, and evicts from a cache of its web module. */
@Stateless
public class Stock {
    @TieredCached(name = "stock")
    public String level(String key) {
        return UUID.randomUUID().toString();
    }

    @TieredEvict(name = "greetings")
    public void forgetGreeting(String key) {}
}
