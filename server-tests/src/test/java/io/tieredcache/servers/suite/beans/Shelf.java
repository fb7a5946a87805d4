package io.tieredcache.servers.suite.beans;

/** What each kind of bean offers: one method per annotation. */
public interface Shelf {
    String cached(String key);

    String hot(String key);

    String backedUp(String key);

    void evict(String key);

    void clear();

    String put(String key, String value);
}
