package io.tieredcache;

/** A call needed a load, the cache's queue of loads was full, and the method declares no fallback. The method did not run. */
public class CacheOverloadedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String cache;

    /** Takes the cache's name. */
    public CacheOverloadedException(String cache) {
        super("Cache " + cache + " refused a load, since max-queued-loads others are waiting already");
        this.cache = cache;
    }

    /** Returns the cache's name. */
    public String cache() {
        return cache;
    }
}
