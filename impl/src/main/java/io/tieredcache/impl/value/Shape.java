package io.tieredcache.impl.value;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Digests;
import io.tieredcache.impl.types.ResolvedType;
import java.util.HashMap;
import java.util.Map;

/** A description of every class and field that the declarations reach, and its fingerprint. */
final class Shape {
    /** Changing how values are written must change this, so that releases of the library keep apart too. */
    private static final String FORMAT = "json1";

    private static final int LENGTH = 12;

    private final StringBuilder text = new StringBuilder(FORMAT);
    private final Map<Slot, Integer> seen = new HashMap<>();
    private boolean entities;

    void add(String word) {
        text.append(' ').append(word);
    }

    void add(ResolvedType type) {
        add(type.toString());
        entities |= Classes.isEntity(type.raw());
    }

    void add(Slot slot) {
        Integer earlier = seen.putIfAbsent(slot, seen.size());
        if (earlier != null) {
            add("#" + earlier);
            return;
        }
        add(slot.type);
        add("(");
        slot.declared.forEach(form -> form.describe(this));
        add(")");
    }

    String fingerprint() {
        return Digests.sha256(text.toString()).substring(0, LENGTH);
    }

    boolean holdsEntities() {
        return entities;
    }
}
