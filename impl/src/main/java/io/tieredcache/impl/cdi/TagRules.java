package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.tieredcache.CacheTag;
import io.tieredcache.impl.engine.Tagging;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tags that the methods of one cache declare. */
final class TagRules implements Tagging {
    /** By their description, which is the same in every release that tags alike. */
    private final Map<String, Rule> rules = new TreeMap<>();

    /** Without a path, the name alone is the tag. */
    private record Rule(TagKind kind, int part, @Nullable TagPath path) {
        void find(@Nullable Object root, Consumer<String> sink) {
            requireNonNull(path).forEach(root, value -> sink.accept(kind.tagOf(value)));
        }
    }

    /** Throws {@link IllegalArgumentException} with the mend. Adds a new name to the kinds. */
    void add(CacheTag tag, MarkedMethod method, KeyRule key, Map<String, TagKind> kinds) {
        KeyRule.Place place = tag.from().isBlank() ? null : key.locate(method, tag.from());
        TagPath path = place == null ? null : TagPath.of(place.type(), place.properties());
        Type type = path == null ? Void.class : path.type();
        TagKind kind = kinds.computeIfAbsent(tag.name().strip(), name -> TagKind.of(name, type, method.toString()));
        kind.requireFit(type);
        rules.put(
                kind.name() + (place == null ? "" : "=" + place.part() + place.properties()),
                new Rule(kind, place == null ? 0 : place.part(), path));
    }

    boolean isEmpty() {
        return rules.isEmpty();
    }

    String describe() {
        return String.join(";", rules.keySet());
    }

    @Override
    public boolean declares(String name) {
        return rules.values().stream().anyMatch(rule -> rule.kind().name().equals(name));
    }

    @Override
    public void ofKey(@Nullable Object[] keyParts, Consumer<String> sink) {
        for (Rule rule : rules.values()) {
            if (rule.path() == null) {
                sink.accept(rule.kind().name());
            } else if (rule.part() != KeyRule.RESULT) {
                rule.find(keyParts[rule.part()], sink);
            }
        }
    }

    @Override
    public void ofValue(Object value, Consumer<String> sink) {
        for (Rule rule : rules.values()) {
            if (rule.part() == KeyRule.RESULT) {
                rule.find(value, sink);
            }
        }
    }
}
