package io.tieredcache.impl.engine;

import io.tieredcache.ValueCodec;
import io.tieredcache.impl.config.CacheSettingsReader;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.value.ValueModel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that makes a cache, resolved and checked.
 *
 * @param tagging null for a cache without tags
 * @param codec null for JSON
 * @param shape differs between releases that could not read each other's entries
 */
public record Definition(
        String name,
        CacheSettingsReader options,
        KeyFormat keys,
        ValueModel values,
        @Nullable Tagging tagging,
        @Nullable Supplier<ValueCodec<Object>> codec,
        String shape) {}
