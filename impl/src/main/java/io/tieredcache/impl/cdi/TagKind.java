package io.tieredcache.impl.cdi;

import io.tieredcache.impl.config.Spelling;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.key.UnusableKeyException;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The tags of one name.
 *
 * @param type that of their values; {@code Void} where the name alone is the tag
 * @param where the first declaration
 */
record TagKind(String name, Type type, KeyFormat format, String where) {
    /** One number has one text in all of these. */
    private static final Set<Type> WHOLE_NUMBERS =
            Set.of(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class);

    static TagKind of(String name, Type type, String where) {
        if (!name.matches("[\\p{L}\\p{N}._-]{1,100}")) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" can't be a tag's name; use letters, digits, dots, hyphens and underscores");
        }
        Type formatted = type == Void.class || WHOLE_NUMBERS.contains(type) ? String.class : type;
        return new TagKind(name, type, KeyFormat.of(List.of(formatted)), where);
    }

    /** A mistyped name would lose every eviction, so an unknown one throws. */
    static TagKind named(String name, Map<String, TagKind> kinds) {
        TagKind kind = kinds.get(name.strip());
        if (kind == null) {
            throw new IllegalArgumentException("no cached method has @CacheTag(name = \"" + name + "\")"
                    + Spelling.nearest(name, kinds.keySet())
                            .map(nearest -> "; the nearest is \"" + nearest + "\"")
                            .orElse(""));
        }
        return kind;
    }

    /** Throws the mend unless values of that type can be this tag's. */
    void requireFit(Type given) {
        if (!Types.accepts(type, given) && !(WHOLE_NUMBERS.contains(type) && WHOLE_NUMBERS.contains(given))) {
            throw new IllegalArgumentException(
                    "tag \"%s\" has %s (%s), not %s".formatted(name, describe(type), where, describe(given)));
        }
    }

    String tagOf(Object value) {
        return name + ":" + format.text(format.keyOfOne(WHOLE_NUMBERS.contains(type) ? value.toString() : value));
    }

    /** The value's tag, or none if it is too large for any entry to carry. */
    List<String> toEvict(Object value) {
        try {
            return List.of(tagOf(value));
        } catch (UnusableKeyException e) {
            if (e.tooLarge()) {
                return List.of();
            }
            throw new IllegalArgumentException("That can't be a value of tag \"" + name + "\": " + e.getMessage(), e);
        }
    }

    private static String describe(Type type) {
        return type == Void.class ? "no value" : "values of " + type.getTypeName();
    }
}
