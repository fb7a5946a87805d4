package io.tieredcache;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * A bean, qualified with {@link CacheName}, that lists the keys that exist. It fills the cache's Bloom filter, which the
 * option {@code bloom-expected-keys} turns on, and serves {@link TieredCaches#preload}.
 *
 * @param <K> the key's type; {@code Object[]} for a key of several parts
 */
public interface KeySource<K> {

    /**
     * Hands over every key that exists now, on the calling thread. A key that it leaves out is refused until it is put or
     * evicted. For the filter it runs in the background, with a request scope active.
     */
    void forEachKey(Consumer<? super K> sink);

    /** Hands over the keys to preload; all of them, unless it is overridden. */
    default void forEachKeyToPreload(Consumer<? super K> sink) {
        forEachKey(sink);
    }

    /**
     * With a {@link KeyScope}, the scopes that the filter covers. {@link #forEachKey} runs for each through
     * {@link KeyScope#runIn}. A caller of any other scope is never refused.
     */
    default Collection<String> scopes() {
        return List.of();
    }
}
