package io.tieredcache.servers.broken;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;

@ApplicationScoped
public class Mistakes {
    @TieredCached
    public void nothing(String key) {}

    @TieredCached(name = "slow", ttl = "5 fortnights")
    public String slow(String key) {
        return key;
    }
}
