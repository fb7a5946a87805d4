package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.CacheName;
import io.tieredcache.CacheTag;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.TieredPut;
import io.tieredcache.impl.config.CacheOptions;
import io.tieredcache.impl.config.Declaration;
import io.tieredcache.impl.config.GlobalOptions;
import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.PropertyAudit;
import io.tieredcache.impl.config.RedisSettings;
import io.tieredcache.impl.config.RedisSettingsReader;
import io.tieredcache.impl.config.Spelling;
import io.tieredcache.impl.engine.Definition;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The application's caches and methods, resolved and checked. It can be used only if there are no problems. */
final class Blueprint {
    final Problems problems = new Problems();
    final Map<String, CacheDraft> drafts = new LinkedHashMap<>();
    final List<Definition> definitions = new ArrayList<>();
    final List<Reader> readers = new ArrayList<>();
    final Map<MarkedMethod, List<Writer>> writers = new LinkedHashMap<>();
    final Map<String, TagKind> tagKinds = new HashMap<>();
    final @Nullable RedisSettings redis;
    final Duration warmUpTimeout;

    private final BeanManager beans;
    private final Advisers advisers;

    record Reader(
            MarkedMethod method,
            String cache,
            KeyRule key,
            @Nullable Class<? extends CacheCondition> condition,
            @Nullable Method fallback) {}

    /** Gives an annotation's effect, once the caches are running. */
    interface Writer {
        Effect in(Deployment deployment);
    }

    Blueprint(Application application, BeanManager beans, Config config) {
        this.beans = beans;
        advisers = application.advisers;
        List<MarkedMethod> methods = application.marked.entrySet().stream()
                .filter(type -> application.beans.containsKey(type.getKey())
                        || !application.notMeantAsBeans.contains(type.getKey()))
                .flatMap(type -> type.getValue().stream())
                .sorted(Comparator.comparing(MarkedMethod::toString))
                .toList();
        SkipCheck skipCheck = new SkipCheck(application, beans, GlobalOptions.skippable(config, problems), problems);
        for (MarkedMethod method : methods) {
            String obstacle = method.obstacle();
            if (obstacle != null) {
                problems.add(method.toString(), obstacle);
            }
            if (method.reads()) {
                checking(method, () -> addReader(method));
                skipCheck.check(method);
            } else if (!method.tags().isEmpty()) {
                problems.add(
                        method.toString(),
                        "@CacheTag belongs on a cached method; to evict a tag, use @TieredEvict(tag = ...)");
            }
        }
        application.injectedCaches.forEach(this::addInjected);
        application.companions.forEach(companion ->
                checking(companion, () -> existing(companion.cache()).add(companion)));
        methods.stream().filter(MarkedMethod::writes).forEach(this::addWriters);
        for (CacheDraft draft : drafts.values()) {
            Definition definition = draft.define(config, beans, problems);
            if (definition != null) {
                definitions.add(definition);
            }
        }
        redis = RedisSettingsReader.read(config, problems);
        warmUpTimeout = GlobalOptions.warmUpTimeout(config, problems);
        PropertyAudit.run(config, drafts.keySet(), problems);
        if (advisers.has(KeyScope.class) && !isResolvable(KeyScope.class)) {
            problems.add("KeyScope", "several beans implement it; keep one, which can tell the caches apart by name");
        }
    }

    private void addReader(MarkedMethod method) {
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
        if (condition != null && !isResolvable(condition)) {
            problems.add(
                    method.toString(),
                    "its condition " + condition.getName() + " is not a bean; annotate that @ApplicationScoped");
        }
        CacheDraft draft = declare(new CacheDraft(
                name,
                key.types(),
                method.valueType(),
                method.toString(),
                method.bean().getClassLoader()));
        addOptions(method, cached, draft.options());
        for (CacheTag tag : method.tags()) {
            checking(method, () -> draft.tags().add(tag, method, key, tagKinds));
        }
        Method fallback = agreed(
                        "fallback", cached == null ? "" : cached.fallback(), batch == null ? "" : batch.fallback())
                .map(method::fallback)
                .orElse(null);
        readers.add(new Reader(method, name, key, condition, fallback));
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
        for (Option<?> option : cached == null ? List.<Option<?>>of() : CacheOptions.all()) {
            for (Method member : TieredCached.class.getDeclaredMethods()) {
                if (member.getName().equals(option.memberName())) {
                    options.set(option, valueOf(member, cached), where, problems);
                }
            }
        }
        HotKey hotKey = method.annotations().find(HotKey.class);
        if (hotKey != null) {
            options.set(CacheOptions.SHARDS, Integer.toString(hotKey.shards()), where, problems);
        }
        DualKey dualKey = method.annotations().find(DualKey.class);
        if (dualKey != null) {
            options.useDualKey();
            options.set(CacheOptions.BACKUP_TTL, dualKey.backupTtl(), where, problems);
        }
    }

    private void addInjected(InjectionPoint point) {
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

    private void addWriters(MarkedMethod method) {
        List<Writer> steps = new ArrayList<>();
        writers.put(method, steps);
        for (TieredEvict evict : method.evictions()) {
            checking(method, () -> {
                require(
                        evict.name().isBlank() != evict.tag().isBlank(),
                        "@TieredEvict needs either a cache's name or a tag; repeat it for both");
                require(!evict.all() || evict.key().length == 0, "evicts with both all and key; keep one of them");
                steps.add(evict.tag().isBlank() ? keyEviction(method, evict) : tagEviction(method, evict));
            });
        }
        TieredPut put = method.annotations().find(TieredPut.class);
        if (put != null) {
            checking(method, () -> {
                CacheDraft draft = existing(put.name());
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
    }

    private Writer keyEviction(MarkedMethod method, TieredEvict evict) {
        CacheDraft draft = existing(evict.name());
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
        draft.requireMatchingKey(key.types(), method.toString(), problems);
        return key;
    }

    private CacheDraft declare(CacheDraft draft) {
        CacheDraft first = drafts.putIfAbsent(draft.name(), draft);
        if (first == null) {
            return draft;
        }
        first.requireSameTypes(draft, problems);
        return first;
    }

    /** A mistyped name would lose every eviction, so an unknown one is never taken on trust. */
    private CacheDraft existing(String name) {
        CacheDraft draft = drafts.get(name.strip());
        if (draft == null) {
            throw new IllegalArgumentException(
                    "there is no cache \"%s\"%s; if only code or another application fills it, declare it with @Inject @CacheName(\"%s\") TieredCache<K, V>"
                            .formatted(
                                    name,
                                    Spelling.nearest(name, drafts.keySet())
                                            .map(nearest -> " (the nearest is \"" + nearest + "\")")
                                            .orElse(""),
                                    name));
        }
        return draft;
    }

    private boolean isResolvable(Class<?> type) {
        return advisers.resolve(type, beans) != null;
    }

    private void checking(Object where, Runnable step) {
        try {
            step.run();
        } catch (IllegalArgumentException e) {
            problems.add(where.toString(), String.valueOf(e.getMessage()));
        }
    }

    private static void require(boolean sound, String mend) {
        if (!sound) {
            throw new IllegalArgumentException(mend);
        }
    }

    private static String valueOf(Method member, @Nullable TieredCached annotation) {
        try {
            return (String) member.invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
