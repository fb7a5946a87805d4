package io.tieredcache.impl.cdi;

import static io.tieredcache.impl.cdi.Checks.require;

import io.tieredcache.CacheCondition;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.impl.config.CacheOptions;
import io.tieredcache.impl.config.Declaration;
import io.tieredcache.impl.config.Option;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the cached methods, and declares their caches and tags. */
record ReaderDrafts(CacheDrafts drafts, Map<String, TagKind> tagKinds, List<Blueprint.Reader> readers, Checks checks) {
    private static final Map<Option<?>, Method> MEMBERS = members();

    /** Throws {@link IllegalArgumentException} with the mend. */
    void add(MarkedMethod method) {
        TieredCached cached = method.annotations().find(TieredCached.class);
        require(
                !method.result().isVoid(),
                "a void method has no result to cache; return a value, or remove the annotation");
        require(
                !method.writes(),
                "a hit would skip its eviction or put; split it into a cached method and a writing one");
        KeyRule key = KeyRule.of(method, cached == null ? new String[0] : cached.key());
        require(!key.needsResult(), "its key must be known before it runs; take the key from the arguments");
        TieredBatch batch = method.annotations().find(TieredBatch.class);
        require(
                batch == null || key.uses(method.batchParameter()),
                "its key leaves the batch out; name that parameter in the key member");
        String name = agreed("name", cached == null ? "" : cached.name(), batch == null ? "" : batch.name())
                .orElse(method.toString());
        if (method.coveredByClass()) {
            require(
                    readers.stream()
                            .noneMatch(other -> other.method().coveredByClass()
                                    && other.method().bean() == method.bean()
                                    && other.cache().equals(name)),
                    "the class's annotation gives several methods the cache \"" + name
                            + "\", so they would answer for each other; move the name to the methods");
        }
        Class<? extends CacheCondition> condition =
                cached == null || cached.condition() == CacheCondition.class ? null : cached.condition();
        if (condition != null && !checks.isResolvable(condition)) {
            checks.problems()
                    .add(
                            method.toString(),
                            "its condition " + condition.getName()
                                    + " is not a bean; annotate that @ApplicationScoped");
        }
        CacheDraft draft = drafts.declare(new CacheDraft(
                name,
                key.types(),
                method.valueType(),
                method.toString(),
                method.bean().getClassLoader()));
        addOptions(method, cached, draft.options());
        for (CacheTag tag : method.tags()) {
            checks.run(method, () -> draft.tags().add(tag, method, key, tagKinds));
        }
        Method fallback = agreed(
                        "fallback", cached == null ? "" : cached.fallback(), batch == null ? "" : batch.fallback())
                .map(method::fallback)
                .orElse(null);
        readers.add(new Blueprint.Reader(method, name, key, condition, fallback));
    }

    private static Optional<String> agreed(String member, String ofCached, String ofBatch) {
        List<String> given = Stream.of(ofCached, ofBatch)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
        require(given.size() < 2, "@TieredCached and @TieredBatch differ in " + member + "; give it once");
        return given.stream().findFirst();
    }

    private void addOptions(MarkedMethod method, @Nullable TieredCached cached, Declaration options) {
        String where = method.toString();
        if (cached != null) {
            MEMBERS.forEach((option, member) -> options.set(option, valueOf(member, cached), where, checks.problems()));
        }
        HotKey hotKey = method.annotations().find(HotKey.class);
        if (hotKey != null) {
            options.set(CacheOptions.SHARDS, Integer.toString(hotKey.shards()), where, checks.problems());
        }
        DualKey dualKey = method.annotations().find(DualKey.class);
        if (dualKey != null) {
            options.useDualKey();
            options.set(CacheOptions.BACKUP_TTL, dualKey.backupTtl(), where, checks.problems());
        }
    }

    private static Map<Option<?>, Method> members() {
        Map<Option<?>, Method> members = new LinkedHashMap<>();
        for (Option<?> option : CacheOptions.all()) {
            Arrays.stream(TieredCached.class.getDeclaredMethods())
                    .filter(member -> member.getName().equals(option.memberName()))
                    .forEach(member -> members.put(option, member));
        }
        return members;
    }

    private static String valueOf(Method member, TieredCached annotation) {
        try {
            return (String) member.invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
