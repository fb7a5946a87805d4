package io.tieredcache.impl.cdi;

import io.tieredcache.CacheCondition;
import io.tieredcache.KeyScope;
import io.tieredcache.impl.config.GlobalOptions;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.PropertyAudit;
import io.tieredcache.impl.config.RedisSettings;
import io.tieredcache.impl.config.RedisSettingsReader;
import io.tieredcache.impl.engine.Definition;
import io.tieredcache.impl.value.ValueModels;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The application's caches and methods, resolved and checked. It can be used only if there are no problems. */
final class Blueprint {
    final Problems problems = new Problems();
    final Map<String, CacheDraft> drafts = new LinkedHashMap<>();
    final List<Definition> definitions = new ArrayList<>();
    final List<Reader> readers = new ArrayList<>();
    final Set<MarkedMethod> guarded = new HashSet<>();
    final Map<MarkedMethod, List<Writer>> writers = new LinkedHashMap<>();
    final Map<String, TagKind> tagKinds = new HashMap<>();
    final ValueModels models = new ValueModels();
    final @Nullable RedisSettings redis;
    final Duration warmUpTimeout;
    final Config config;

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
        this.config = config;
        Checks checks = new Checks(beans, application.advisers, problems);
        CacheDrafts caches = new CacheDrafts(drafts, problems);
        ReaderDrafts reading = new ReaderDrafts(caches, tagKinds, readers, checks);
        WriterDrafts writing = new WriterDrafts(caches, tagKinds, checks);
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
                checks.run(method, () -> reading.add(method));
                skipCheck.check(method);
                if (skipCheck.isGuarded(method)) {
                    guarded.add(method);
                }
            } else if (!method.tags().isEmpty()) {
                problems.add(
                        method.toString(),
                        "@CacheTag belongs on a cached method; to evict a tag, use @TieredEvict(tag = ...)");
            }
        }
        application.injectedCaches.forEach(caches::addInjected);
        application.companions.forEach(companion ->
                checks.run(companion, () -> caches.existing(companion.cache()).add(companion)));
        methods.stream().filter(MarkedMethod::writes).forEach(method -> writers.put(method, writing.of(method)));
        for (CacheDraft draft : drafts.values()) {
            Definition definition = draft.define(config, models, beans, problems);
            if (definition != null) {
                definitions.add(definition);
            }
        }
        redis = RedisSettingsReader.read(config, problems);
        warmUpTimeout = GlobalOptions.warmUpTimeout(config, problems);
        PropertyAudit.run(config, drafts.keySet(), problems);
        if (application.advisers.has(KeyScope.class) && !checks.isResolvable(KeyScope.class)) {
            problems.add("KeyScope", "several beans implement it; keep one, which can tell the caches apart by name");
        }
    }
}
