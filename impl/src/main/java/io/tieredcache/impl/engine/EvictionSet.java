package io.tieredcache.impl.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bounded set of keys to evict. Past its bound it stands for the whole cache. */
final class EvictionSet {
    static final int MOST_KEYS = 10_000;
    private static final long MOST_CHARACTERS = 4 << 20;

    /** Each addition has a number of its own, so that one made during a replay is not taken as done. */
    private final Map<String, Long> keys = new HashMap<>();

    private long additions;
    private long everything;
    private long characters;
    private volatile int size;

    /** The set at one moment. */
    record View(List<String> keys, boolean everything, long additions) {}

    synchronized void add(String keyText) {
        if (everything != 0
                || (!keys.containsKey(keyText) && (keys.size() >= MOST_KEYS || characters > MOST_CHARACTERS))) {
            addEverything();
            return;
        }
        if (keys.put(keyText, ++additions) == null) {
            characters += keyText.length();
        }
        size = keys.size();
    }

    synchronized void addEverything() {
        keys.clear();
        characters = 0;
        everything = ++additions;
        size = 1;
    }

    void addAll(View view) {
        if (view.everything()) {
            addEverything();
        }
        view.keys().forEach(this::add);
    }

    int size() {
        return size;
    }

    boolean covers(String keyText) {
        if (size == 0) {
            return false;
        }
        synchronized (this) {
            return everything != 0 || keys.containsKey(keyText);
        }
    }

    synchronized View view() {
        return new View(new ArrayList<>(keys.keySet()), everything != 0, additions);
    }

    /** Removes a key of that view, unless it has been added again since. */
    synchronized void remove(String keyText, View view) {
        if (keys.getOrDefault(keyText, Long.MAX_VALUE) <= view.additions()) {
            keys.remove(keyText);
            characters -= keyText.length();
            size = keys.size();
        }
    }

    /** Removes all of that view, except what has been added again since. */
    synchronized void removeAll(View view) {
        if (everything != 0 && everything <= view.additions()) {
            everything = 0;
            size = 0;
        }
        view.keys().forEach(keyText -> remove(keyText, view));
    }
}
