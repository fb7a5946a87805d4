package io.tieredcache.impl.cdi;

import io.tieredcache.CacheName;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.Spelling;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;

/** The caches that the application declares. */
record CacheDrafts(Map<String, CacheDraft> byName, Problems problems) {
    void addInjected(InjectionPoint point) {
        Class<?> owner = point.getMember().getDeclaringClass();
        String where = owner.getName() + "." + point.getMember().getName();
        CacheName name = new Annotations(List.copyOf(point.getQualifiers())).find(CacheName.class);
        if (name == null || !(point.getType() instanceof ParameterizedType generic)) {
            problems.add(
                    where,
                    "inject it with its name and types: @Inject @CacheName(\"products\") TieredCache<Long, Product>");
            return;
        }
        Type[] types = generic.getActualTypeArguments();
        declare(new CacheDraft(name.value().strip(), List.of(types[0]), types[1], where, owner.getClassLoader()));
    }

    CacheDraft declare(CacheDraft draft) {
        CacheDraft first = byName.putIfAbsent(draft.name(), draft);
        if (first == null) {
            return draft;
        }
        first.requireSameTypes(draft, problems);
        return first;
    }

    /** A mistyped name would lose every eviction, so an unknown one is never taken on trust. */
    CacheDraft existing(String name) {
        CacheDraft draft = byName.get(name.strip());
        if (draft == null) {
            throw new IllegalArgumentException(
                    "there is no cache \"%s\"%s; if only code or another application fills it, declare it with @Inject @CacheName(\"%s\") TieredCache<K, V>"
                            .formatted(
                                    name,
                                    Spelling.nearest(name, byName.keySet())
                                            .map(nearest -> " (the nearest is \"" + nearest + "\")")
                                            .orElse(""),
                                    name));
        }
        return draft;
    }
}
