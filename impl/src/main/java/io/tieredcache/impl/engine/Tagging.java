package io.tieredcache.impl.engine;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the tags of one cache's entries. A tag is its name, or its name, a colon and its value's text. */
public interface Tagging {

    /** Whether it gives any tag of this name. */
    boolean declares(String name);

    void ofKey(@Nullable Object[] keyParts, Consumer<String> sink);

    void ofValue(Object value, Consumer<String> sink);
}
