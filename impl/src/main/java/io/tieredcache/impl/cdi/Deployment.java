package io.tieredcache.impl.cdi;

import io.tieredcache.KeySource;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.Spelling;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Definition;
import io.tieredcache.impl.engine.Filter;
import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.observe.JmxEntry;
import io.tieredcache.impl.observe.ManagedCaches;
import io.tieredcache.impl.observe.Observers;
import io.tieredcache.impl.value.ValueModels;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import java.lang.reflect.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.Config;

/** The running caches of one application, and the plans that lead its methods to them. */
public final class Deployment {
    private final Config config;
    private final ValueModels models;
    private final ClassLoader loader;
    private final Instance<Object> beans;
    private final ContainerTransactions transactions;
    private final Background background;
    private final StandIn standIn;
    private final Duration warmUpTimeout;
    private final Map<String, TagKind> tagKinds;
    private final Map<String, List<CachedMethod>> readers = new HashMap<>();
    private final Map<String, KeyLister> listers = new HashMap<>();
    private final Node node;

    private final Map<String, CacheDraft> drafts;
    private final Map<Class<?>, BeanPlans> plans = new HashMap<>();
    private final JmxEntry jmx;
    private final Observers observers;
    private boolean started;
    private boolean closed;

    Deployment(
            Blueprint blueprint,
            Application application,
            BeanManager manager,
            ClassLoader loader,
            ContainerTransactions transactions) {
        config = blueprint.config;
        models = blueprint.models;
        this.loader = loader;
        this.transactions = transactions;
        beans = manager.createInstance().select(Any.Literal.INSTANCE);
        drafts = new ConcurrentHashMap<>(blueprint.drafts);
        tagKinds = blueprint.tagKinds;
        warmUpTimeout = blueprint.warmUpTimeout;
        standIn = StandIn.of(manager, application.advisers);
        background = new Background(loader);
        node = new Node(blueprint.redis, transactions, background);
        try {
            node.start();
            node.open(blueprint.definitions);
            plan(blueprint, application, manager);
            jmx = JmxEntry.register(
                    wantedName(config),
                    new ManagedCaches(
                            node,
                            beans.select(CacheBeans.class).get(),
                            name -> target(name).cache()));
        } catch (RuntimeException e) {
            stopCaches();
            throw e;
        }
        observers = new Observers(jmx.application(), node);
    }

    /** Runs on a thread of the application's, where the container's services can be looked up. */
    synchronized void applicationStarted() {
        if (started) {
            return;
        }
        started = true;
        transactions.applicationStarted();
        background.applicationStarted();
        observers.start(
                node,
                beans,
                config,
                name -> TieredCacheExtension.isPresent(name, getClass().getClassLoader()));
        listers.forEach((name, lister) -> {
            Filter filter = lister.target().cache().filter();
            if (filter != null) {
                filter.start(lister, background.forThisCaller());
            }
        });
        node.awaitWarm(warmUpTimeout);
    }

    BeanPlans plansOf(Class<?> instanceClass) {
        for (Class<?> type = instanceClass; type != null; type = type.getSuperclass()) {
            BeanPlans found = plans.get(type);
            if (found != null) {
                return found;
            }
        }
        throw new IllegalStateException(
                "TieredCache intercepted " + instanceClass + ", which it did not see at deployment");
    }

    Set<String> names() {
        return new TreeSet<>(drafts.keySet());
    }

    Target target(String name) {
        Cache cache = node.cache(name);
        if (cache == null) {
            throw new IllegalArgumentException("There is no cache \"" + name + "\""
                    + Spelling.nearest(name, drafts.keySet())
                            .map(nearest -> "; the nearest is \"" + nearest + "\"")
                            .orElse(""));
        }
        return new Target(cache, standIn.keyScope());
    }

    /** Tells this application from the JVM's others, in JMX, metrics and health checks. */
    String name() {
        return jmx.application();
    }

    public Node node() {
        return node;
    }

    public Observers observers() {
        return observers;
    }

    TagKind tagKind(String name) {
        return TagKind.named(name, tagKinds);
    }

    long preload(String name) {
        KeyLister lister = listers.get(target(name).cache().name());
        if (lister == null) {
            throw new IllegalArgumentException("Cache " + name + " has no KeySource to preload from");
        }
        return lister.preload(readers.getOrDefault(name, List.of()));
    }

    /** Creates the cache if it does not exist, and checks its types if it does. */
    void declare(String name, Type keyType, Type valueType) {
        CacheDraft draft =
                new CacheDraft(name, List.of(keyType), valueType, "TieredCaches.cache(\"" + name + "\")", loader);
        Problems problems = new Problems();
        CacheDraft known = drafts.get(name);
        (known != null ? known : create(draft, problems)).requireSameTypes(draft, problems);
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(problems.report());
        }
    }

    synchronized void close() {
        // A second time, the name could be another application's.
        if (closed) {
            return;
        }
        closed = true;
        try {
            stopCaches();
            observers.close();
        } finally {
            jmx.unregister();
        }
    }

    private void stopCaches() {
        background.close();
        node.close();
    }

    private static String wantedName(Config config) {
        return config.getOptionalValue("tieredcache.namespace", String.class)
                .map(String::strip)
                .filter(namespace -> !namespace.isEmpty())
                .or(() ->
                        Optional.ofNullable(new ContainerService<>(String.class, "java:app/AppName", () -> null).get()))
                .orElse("application");
    }

    private synchronized CacheDraft create(CacheDraft draft, Problems problems) {
        CacheDraft known = drafts.get(draft.name());
        if (known != null) {
            return known;
        }
        Definition definition = draft.define(config, models, standIn.beans(), problems);
        if (definition != null && problems.isEmpty()) {
            node.open(List.of(definition));
            drafts.put(draft.name(), draft);
            observers.add(target(draft.name()).cache());
        }
        return draft;
    }

    private void plan(Blueprint blueprint, Application application, BeanManager manager) {
        Map<MarkedMethod, Plan> byMethod = new HashMap<>();
        for (Blueprint.Reader reader : blueprint.readers) {
            CachedMethod method = resolve(reader, application);
            readers.computeIfAbsent(reader.cache(), first -> new ArrayList<>()).add(method);
            byMethod.put(
                    reader.method(),
                    method.shape().staged()
                            ? new StagedPlan(method, background, blueprint.guarded.contains(reader.method()))
                            : method.batch() < 0 ? new ReadingPlan(method) : new BatchPlan(method));
        }
        blueprint.writers.forEach((method, writers) -> byMethod.put(
                method,
                new WritingPlan(
                        writers.stream().map(writer -> writer.in(this)).toList(),
                        method.result(),
                        background,
                        transactions)));
        drafts.forEach((name, draft) -> {
            Companion source = draft.companions().get(KeySource.class);
            if (source != null) {
                listers.put(name, new KeyLister(target(name), source.reference(manager), standIn));
            }
        });
        Map<Class<?>, Map<Signature, Plan>> byClass = new HashMap<>();
        byMethod.forEach((method, plan) -> method.declarations()
                .forEach(declared -> byClass.computeIfAbsent(method.bean(), type -> new HashMap<>())
                        .put(Signature.of(declared), plan)));
        byClass.forEach((type, bySignature) -> plans.put(type, new BeanPlans(bySignature)));
    }

    private CachedMethod resolve(Blueprint.Reader reader, Application application) {
        MarkedMethod method = reader.method();
        Bean<?> bean = application.beans.get(method.bean());
        int batch = method.batchParameter();
        CachedMethod.Reach reach = CachedMethod.Reach.NONE;
        if (!method.isBoundToThread() && application.applicationWide.contains(method.bean())) {
            reach = CachedMethod.Reach.REFERENCE;
        } else if (!method.isBoundToThread() && !application.sessionBeans.contains(method.bean())) {
            reach = CachedMethod.Reach.INSTANCE;
        }
        return new CachedMethod(
                target(reader.cache()),
                reader.key(),
                method.result(),
                batch,
                batch >= 0 && method.method().getParameterTypes()[batch] == Set.class,
                reader.condition() == null ? null : application.advisers.reference(reader.condition(), standIn.beans()),
                reader.fallback(),
                bean == null ? null : Repeater.of(standIn, bean, method),
                reach,
                standIn);
    }
}
