package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Definition;
import io.tieredcache.impl.key.KeyFormat;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys and tags that the application declares, for those who evict from outside its methods. Starts nothing. */
public final class CacheDirectory {
    private final Map<String, KeyFormat> keys;
    private final Map<String, TagKind> tags;
    private final boolean scoped;

    CacheDirectory(Blueprint blueprint, boolean scoped) {
        this.keys = blueprint.definitions.stream().collect(Collectors.toMap(Definition::name, Definition::keys));
        this.tags = blueprint.tagKinds;
        this.scoped = scoped;
    }

    /** Without those that are created in code, later. */
    public Set<String> caches() {
        return keys.keySet();
    }

    /** The format of {@link Cache#keys}, or null for an unknown name. */
    public @Nullable KeyFormat keysOf(String cache) {
        return keys.get(cache);
    }

    public Set<String> tags() {
        return tags.keySet();
    }

    /** {@code Void} where the name alone is the tag. Throws {@link IllegalArgumentException} for an unknown name. */
    public Type typeOfTag(String name) {
        return TagKind.named(name, tags).type();
    }

    /** The tag with this value, or none if no entry can carry it. */
    public List<String> tagOf(String name, Object value) {
        return TagKind.named(name, tags).toEvict(value);
    }

    /** Whether there is a {@link io.tieredcache.KeyScope}. */
    public boolean isScoped() {
        return scoped;
    }
}
