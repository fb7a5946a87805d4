package io.tieredcache.servers.suite.beans;

import java.util.List;
import java.util.Map;

/** What each kind of bean offers: one method per annotation. */
public interface Shelf {
    String cached(String key);

    String hot(String key);

    String backedUp(String key);

    void evict(String key);

    void clear();

    String put(String key, String value);

    Map<String, String> batch(List<String> keys);

    void evictTag(String key);
}
