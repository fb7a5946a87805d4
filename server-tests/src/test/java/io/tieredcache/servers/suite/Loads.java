package io.tieredcache.servers.suite;

import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Numbers this node's loads of each key, so that a value shows which load it came from. */
@ApplicationScoped
public class Loads {
    private final Map<String, Integer> counts = new ConcurrentHashMap<>();

    public static String newKey() {
        return UUID.randomUUID().toString();
    }

    /** Returns {@code key#1}, then {@code key#2}. */
    public String next(String key) {
        return key + "#" + counts.merge(key, 1, Integer::sum);
    }

    public Map<String, String> next(List<String> keys) {
        return keys.stream().collect(Collectors.toMap(key -> key, this::next));
    }

    /** Does what {@link #next(String)} does, but throws the first value. */
    public String nextUnlessFirst(String key) {
        String value = next(key);
        if (value.endsWith("#1")) {
            throw new IllegalStateException(value);
        }
        return value;
    }

    public int of(String key) {
        return counts.getOrDefault(key, 0);
    }
}
