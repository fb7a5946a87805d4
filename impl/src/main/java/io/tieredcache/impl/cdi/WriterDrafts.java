package io.tieredcache.impl.cdi;

import static io.tieredcache.impl.cdi.Checks.require;

import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.impl.cdi.Blueprint.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks evictions and puts against the caches and tags that have been declared. */
record WriterDrafts(CacheDrafts drafts, Map<String, TagKind> tagKinds, Checks checks) {
    List<Writer> of(MarkedMethod method) {
        List<Writer> steps = new ArrayList<>();
        for (TieredEvict evict : method.evictions()) {
            checks.run(method, () -> {
                require(
                        evict.name().isBlank() != evict.tag().isBlank(),
                        "@TieredEvict needs either a cache's name or a tag; repeat it for both");
                require(!evict.all() || evict.key().length == 0, "evicts with both all and key; keep one of them");
                steps.add(evict.tag().isBlank() ? keyEviction(method, evict) : tagEviction(method, evict));
            });
        }
        TieredPut put = method.annotations().find(TieredPut.class);
        if (put != null) {
            checks.run(method, () -> {
                CacheDraft draft = drafts.existing(put.name());
                require(
                        !method.result().isVoid()
                                && Types.accepts(
                                        draft.valueType(), method.result().valueType()),
                        "puts into cache \"%s\", so it must return %s; or use @TieredEvict"
                                .formatted(draft.name(), draft.valueType().getTypeName()));
                KeyRule key = matchingKey(method, put.key(), draft);
                steps.add(deployment -> new KeyEffect(deployment.target(draft.name()), key, true, false));
            });
        }
        return steps;
    }

    private Writer keyEviction(MarkedMethod method, TieredEvict evict) {
        CacheDraft draft = drafts.existing(evict.name());
        KeyRule key = evict.all() ? null : matchingKey(method, evict.key(), draft);
        requireKnownInTime(key, evict);
        return deployment -> new KeyEffect(deployment.target(draft.name()), key, false, evict.before());
    }

    private Writer tagEviction(MarkedMethod method, TieredEvict evict) {
        TagKind kind = TagKind.named(evict.tag(), tagKinds);
        require(!evict.all(), "all clears a cache, not a tag; evict the cache by its name");
        if (kind.type() == Void.class && evict.key().length == 0) {
            return deployment -> new TagEffect(deployment.node().tags(), kind, null, null, evict.before());
        }
        KeyRule key = KeyRule.of(method, evict.key());
        require(
                key.types().size() == 1,
                "a tag has one value; mark its parameter with @CacheKey, or name it in the key member");
        requireKnownInTime(key, evict);
        TagPath values = TagPath.of(key.types().get(0), List.of());
        kind.requireFit(values.type());
        return deployment -> new TagEffect(deployment.node().tags(), kind, key, values, evict.before());
    }

    private static void requireKnownInTime(@Nullable KeyRule key, TieredEvict evict) {
        require(
                key == null || !evict.before() || !key.needsResult(),
                "can't evict a key from its result before it runs; remove before");
    }

    private KeyRule matchingKey(MarkedMethod method, String[] paths, CacheDraft draft) {
        KeyRule key = KeyRule.of(method, paths);
        draft.requireMatchingKey(key.types(), method.toString(), checks.problems());
        return key;
    }
}
