package io.tieredcache.servers.suite.beans;

import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;

/** Has no annotations of its own. */
@ApplicationScoped
@Typed(BareShelf.class)
public class BareShelf implements AnnotatedShelf {
    @Inject
    Loads loads;

    @Override
    public String cached(String key) {
        return loads.next(key);
    }

    @Override
    public String hot(String key) {
        return loads.next(key);
    }

    @Override
    public String backedUp(String key) {
        return loads.next(key);
    }

    @Override
    public void evict(String key) {}

    @Override
    public void clear() {}

    @Override
    public String put(String key, String value) {
        return value;
    }
}
