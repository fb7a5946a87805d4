package io.tieredcache.servers.suite;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;

/** Caches whose life is set in different places. */
@ApplicationScoped
public class Configured {
    @TieredCached(name = "from-file", ttl = "1m", jitter = "0")
    public String file(String key) {
        return key;
    }

    @TieredCached(name = "from-environment", jitter = "0")
    public String environment(String key) {
        return key;
    }

    @TieredCached(name = "from-profile", jitter = "0")
    public String profile(String key) {
        return key;
    }
}
