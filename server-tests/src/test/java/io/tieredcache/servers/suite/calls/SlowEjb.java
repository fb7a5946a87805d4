package io.tieredcache.servers.suite.calls;

import io.tieredcache.CacheKey;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Waiting;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import java.util.concurrent.CountDownLatch;

@Stateless
public class SlowEjb {
    @Inject
    Loads loads;

    @TieredCached
    public String find(@CacheKey String key, CountDownLatch release) {
        String value = loads.next(key);
        Waiting.until(release);
        return value;
    }
}
