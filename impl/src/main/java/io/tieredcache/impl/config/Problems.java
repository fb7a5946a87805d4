package io.tieredcache.impl.config;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Collects an application's mistakes, so that all of them are reported at once. */
public final class Problems {
    private final Set<String> errors = new LinkedHashSet<>();

    /** Notes a mistake; {@code what} says how to mend it too. */
    public void add(String where, String what) {
        errors.add(where + ": " + what);
    }

    void addAll(Problems others) {
        errors.addAll(others.errors);
    }

    public boolean isEmpty() {
        return errors.isEmpty();
    }

    public String report() {
        return errors.stream()
                .map(error -> "\n  - " + error)
                .collect(Collectors.joining(
                        "",
                        "TieredCache found " + errors.size() + (errors.size() == 1 ? " mistake:" : " mistakes:"),
                        ""));
    }
}
