package io.tieredcache.impl.engine;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lists the keys that exist in one cache. It runs the application's code. */
public interface KeyScan {

    /** Hands over every key's text, with its scope, and returns the scopes that it has covered; null stands for none. */
    List<@Nullable String> run(Consumer<String> sink);
}
