package io.tieredcache.impl.engine;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Is told of each eviction that a transaction holds back, on the writer's thread and inside that transaction. If it throws,
 * the transaction can't commit.
 */
public interface Journal {

    /** Takes null for all keys. */
    void willEvict(String cache, @Nullable String keyText);

    void willEvictTags(String name, Collection<String> tags);
}
