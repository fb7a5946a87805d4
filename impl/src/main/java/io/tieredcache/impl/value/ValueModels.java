package io.tieredcache.impl.value;

import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One application's models. Caches of one type share theirs, with its buffers and what the JIT has compiled for it. */
public final class ValueModels {
    private final Map<Declared, ValueModel> models = new ConcurrentHashMap<>();

    private record Declared(Type type, ClassLoader loader) {}

    /** As {@link ValueModel#of}. */
    public ValueModel of(Type type, ClassLoader applicationLoader) {
        return models.computeIfAbsent(
                new Declared(type, applicationLoader), first -> ValueModel.of(type, applicationLoader));
    }
}
