package io.tieredcache.servers.suite.beans;

import io.tieredcache.CacheName;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.SessionScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.Serializable;

/** A bean that a server may write to disk with its session. */
@SessionScoped
public class Basket implements Serializable {
    private static final long serialVersionUID = 1L;

    @Inject
    Loads loads;

    @Inject
    @CacheName("plain")
    TieredCache<String, String> cache;

    @Transactional
    @TieredCached(name = "plain")
    public String find(String key) {
        return loads.next(key);
    }

    public void forget(String key) {
        cache.evict(key);
    }

    /** Returns the intercepted instance, which is what the session holds. */
    public Basket instance() {
        return this;
    }
}
