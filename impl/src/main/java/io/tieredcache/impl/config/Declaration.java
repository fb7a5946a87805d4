package io.tieredcache.impl.config;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the annotations of all methods that share a cache say of its options. */
public final class Declaration {
    private final Map<String, Member> members = new HashMap<>();
    private boolean dualKey;

    record Member(String text, Object value, String where) {}

    /** Adds an annotation's member; empty text leaves the option open. */
    public void set(Option<?> option, String text, String method, Problems problems) {
        if (text.isBlank()) {
            return;
        }
        String where = method + ", " + option.memberName();
        Object value = option.parse(text, where, problems);
        if (value == null) {
            return;
        }
        Member earlier = members.putIfAbsent(option.name(), new Member(text, value, where));
        if (earlier != null && !earlier.value().equals(value)) {
            problems.add(
                    where,
                    "is \"%s\", but %s is \"%s\" for the same cache; set it once, or give the caches different names"
                            .formatted(text, earlier.where(), earlier.text()));
        }
    }

    public void useDualKey() {
        dualKey = true;
    }

    boolean dualKey() {
        return dualKey;
    }

    @Nullable
    Member member(Option<?> option) {
        return members.get(option.name());
    }
}
