package io.tieredcache.impl.cdi;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.config.CacheSettingsReader;
import io.tieredcache.impl.config.Declaration;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.engine.Definition;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.value.ValueModel;
import java.lang.reflect.Type;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/**
 * A cache as the application declares it.
 *
 * @param where its first declaration
 */
record CacheDraft(
        String name, List<Type> keyTypes, Type valueType, String where, ClassLoader loader, Declaration options) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}._$()\\[\\],/-]{1,1000}");

    CacheDraft(String name, List<Type> keyTypes, Type valueType, String where, ClassLoader loader) {
        this(name, keyTypes, valueType, where, loader, new Declaration());
    }

    /** Checks a further declaration of the same name. */
    void requireSameTypes(CacheDraft other, Problems problems) {
        if (!Types.same(valueType, other.valueType)) {
            problems.add(
                    other.where,
                    "has the value type %s, but cache \"%s\" holds %s (%s); give one of them another cache name"
                            .formatted(other.valueType.getTypeName(), name, valueType.getTypeName(), where));
        }
        if (!Types.each(keyTypes, other.keyTypes, Types::same)) {
            keyMismatch(other.keyTypes, other.where, problems);
        }
    }

    void requireMatchingKey(List<Type> given, String user, Problems problems) {
        if (!Types.each(keyTypes, given, Types::accepts)) {
            keyMismatch(given, user, problems);
        }
    }

    /** Returns null if the name or a type can't be used. */
    @Nullable
    Definition define(Config config, Problems problems) {
        if (!NAME.matcher(name).matches()) {
            problems.add(
                    where,
                    "\"" + name + "\" can't be a cache's name; use letters, digits, dots, hyphens and underscores");
            return null;
        }
        CacheSettings settings = CacheSettingsReader.read(config, name, options, problems);
        KeyFormat keys = null;
        try {
            keys = KeyFormat.of(keyTypes);
        } catch (IllegalArgumentException e) {
            problems.add(where, e.getMessage() + " (@CacheKey or the key member picks what forms the key)");
        }
        try {
            ValueModel values = ValueModel.of(valueType, loader);
            return keys == null ? null : new Definition(name, settings, keys, values);
        } catch (IllegalArgumentException e) {
            problems.add(where, String.valueOf(e.getMessage()));
            return null;
        }
    }

    private void keyMismatch(List<Type> given, String user, Problems problems) {
        problems.add(
                user,
                "has the key %s, which can't match the key %s of cache \"%s\" (%s); mark the matching parameters with @CacheKey, or name them in the key member"
                        .formatted(Types.describe(given), Types.describe(keyTypes), name, where));
    }
}
