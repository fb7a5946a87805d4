package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.value.ValueModel;

/** All that makes a cache, resolved and checked. */
public record Definition(String name, CacheSettings settings, KeyFormat keys, ValueModel values) {}
