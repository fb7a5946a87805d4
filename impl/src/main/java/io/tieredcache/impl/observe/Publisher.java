package io.tieredcache.impl.observe;

import io.tieredcache.impl.engine.Cache;

/** Hands the caches' {@linkplain Figure figures} to a metrics system. */
public interface Publisher {

    void add(Cache cache);

    /** Called every second. */
    void update();

    /** Removes all that was published. */
    void close();
}
