package io.tieredcache.impl.cdi;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.KeySource;
import io.tieredcache.ValueCodec;
import io.tieredcache.impl.config.CacheSettingsReader;
import io.tieredcache.impl.config.Declaration;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.engine.Definition;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.value.ValueModel;
import io.tieredcache.impl.value.ValueModels;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/**
 * A cache as the application declares it.
 *
 * @param where its first declaration
 */
record CacheDraft(
        String name,
        List<Type> keyTypes,
        Type valueType,
        String where,
        ClassLoader loader,
        Declaration options,
        TagRules tags,
        Map<Class<?>, Companion> companions) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}._$()\\[\\],/-]{1,1000}");

    CacheDraft(String name, List<Type> keyTypes, Type valueType, String where, ClassLoader loader) {
        this(name, keyTypes, valueType, where, loader, new Declaration(), new TagRules(), new HashMap<>());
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

    /** Throws {@link IllegalArgumentException} with the mend. */
    void add(Companion companion) {
        boolean codec = companion.role() == ValueCodec.class;
        Type wanted =
                codec ? valueType : keyTypes.size() == 1 ? GenericTypeReflector.box(keyTypes.get(0)) : Object[].class;
        if (!(codec ? Types.same(wanted, companion.argument()) : Types.accepts(wanted, companion.argument()))) {
            throw new IllegalArgumentException("to serve cache \"%s\" (%s), it must be a %s<%s>"
                    .formatted(name, where, companion.role().getSimpleName(), wanted.getTypeName()));
        }
        Companion other = companions.putIfAbsent(companion.role(), companion);
        if (other != null) {
            throw new IllegalArgumentException("%s is the %s of cache \"%s\" too; keep one"
                    .formatted(other, companion.role().getSimpleName(), name));
        }
    }

    /** Returns null if the name or a type can't be used. */
    @Nullable
    Definition define(Config config, ValueModels models, BeanManager beans, Problems problems) {
        if (!NAME.matcher(name).matches()) {
            problems.add(
                    where,
                    "\"" + name + "\" can't be a cache's name; use letters, digits, dots, hyphens and underscores");
            return null;
        }
        CacheSettingsReader settings = new CacheSettingsReader(config, name, options, problems);
        if (settings.first().settings().bloom().expectedKeys() > 0 && !companions.containsKey(KeySource.class)) {
            problems.add(
                    where,
                    "its Bloom filter needs a bean that lists the keys: @ApplicationScoped @CacheName(\"%s\") class Keys implements KeySource<K>"
                            .formatted(name));
        }
        KeyFormat keys = null;
        try {
            keys = KeyFormat.of(keyTypes);
        } catch (IllegalArgumentException e) {
            problems.add(where, e.getMessage() + " (@CacheKey or the key member picks what forms the key)");
        }
        try {
            ValueModel values = models.of(valueType, loader);
            Companion codec = companions.get(ValueCodec.class);
            return keys == null
                    ? null
                    : new Definition(
                            name,
                            settings,
                            keys,
                            values,
                            tags.isEmpty() ? null : tags,
                            codec == null ? null : () -> codec.reference(beans),
                            values.shape() + " " + tags.describe() + (codec == null ? "" : " " + codec));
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
