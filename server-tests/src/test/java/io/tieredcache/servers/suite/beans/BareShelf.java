package io.tieredcache.servers.suite.beans;

import io.tieredcache.servers.suite.Loads;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Typed;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Has no annotations of its own. */
@ApplicationScoped
@Typed(BareShelf.class)
public class BareShelf implements AnnotatedShelf {
    @Inject
    Loads loads;

    @Override
    public Map<String, String> batch(List<String> keys) {
        return loads.next(keys);
    }

    @Override
    public void evictTag(String key) {}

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
