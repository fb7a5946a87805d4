package io.tieredcache.cdc.mapping;

import static java.util.Objects.requireNonNull;

import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A bounded set of evictions that have yet to be done. Past its bound, it clears what gets a further one. */
public final class Evictions {
    /** About 30,000 short keys, or 2 million characters of long ones. */
    public static final int MOST_WEIGHT = 2 << 20;

    private static final int WEIGHT_OF_AN_ELEMENT = 64;

    private final Map<Target, Set<String>> texts = new HashMap<>();
    private final Set<Target> cleared = new HashSet<>();
    private int weight;

    /** A cache, or the tags of one name. */
    public record Target(String name, boolean isTag) {

        @Override
        public String toString() {
            return (isTag ? "the caches with tag " : "cache ") + name;
        }
    }

    /** Adds a key's text, or a tag. */
    public void add(Target target, String text) {
        if (weight >= MOST_WEIGHT) {
            clear(target);
        } else if (!cleared.contains(target)
                && texts.computeIfAbsent(target, first -> new HashSet<>()).add(text)) {
            weight += weigh(text);
        }
    }

    /** Adds the key with these parts. Throws {@link UnusableKeyException} if they are not of the format's types. */
    public void addKey(Target cache, KeyFormat format, @Nullable Object[] parts, @Nullable String tenant) {
        try {
            Object key = format.keyOf(parts);
            add(cache, format.text(tenant == null ? key : KeyFormat.scoped(tenant, key)));
        } catch (UnusableKeyException e) {
            // Nothing is ever cached under a key that is too large.
            if (!e.tooLarge()) {
                throw e;
            }
        }
    }

    public void clear(Target target) {
        if (cleared.add(target)) {
            weight += WEIGHT_OF_AN_ELEMENT;
            texts.getOrDefault(target, Set.of()).forEach(text -> weight -= weigh(text));
            texts.remove(target);
        }
    }

    public void addAll(Evictions others) {
        others.cleared.forEach(this::clear);
        others.texts.forEach((target, ofTarget) -> ofTarget.forEach(text -> add(target, text)));
    }

    /** Roughly the bytes that it takes; 0 if it is empty. */
    public int weight() {
        return weight;
    }

    /** Evicts, and returns whether Redis, if there is one, has acknowledged everything. */
    public boolean applyTo(Node node) {
        Set<Cache> toClear = new HashSet<>();
        for (Target target : cleared) {
            toClear.addAll(target.isTag ? node.tags().carriersOf(target.name) : List.of(cache(node, target)));
        }
        boolean acknowledged = true;
        for (Cache cache : toClear) {
            acknowledged &= cache.evictAtOnce(null);
        }
        for (Map.Entry<Target, Set<String>> entry : texts.entrySet()) {
            Target target = entry.getKey();
            acknowledged &= target.isTag
                    ? node.tags().evictNow(target.name, entry.getValue())
                    : evict(cache(node, target), entry.getValue());
        }
        return acknowledged;
    }

    private static boolean evict(Cache cache, Collection<String> keyTexts) {
        List<Object> keys = new ArrayList<>(keyTexts.size());
        for (String text : keyTexts) {
            Object key = cache.keys().parse(text);
            if (key == null) {
                // A release with another key type wrote it.
                return cache.evictAtOnce(null);
            }
            keys.add(key);
        }
        return cache.evictNow(keys);
    }

    private static Cache cache(Node node, Target target) {
        return requireNonNull(node.cache(target.name), target.name);
    }

    private static int weigh(String text) {
        return WEIGHT_OF_AN_ELEMENT + text.length();
    }
}
