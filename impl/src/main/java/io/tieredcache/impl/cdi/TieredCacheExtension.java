package io.tieredcache.impl.cdi;

import static java.util.Objects.requireNonNull;

import io.leangen.geantyref.GenericTypeReflector;
import io.tieredcache.KeyScope;
import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Alternative;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.AfterTypeDiscovery;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Decorator;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.Interceptor;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionPoint;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessSessionBean;
import jakarta.enterprise.inject.spi.SessionBeanType;
import jakarta.enterprise.inject.spi.configurator.AnnotatedTypeConfigurator;
import jakarta.inject.Singleton;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Finds the annotated methods, checks them, and starts and stops the caches. */
public class TieredCacheExtension implements Extension {
    private static final String TRANSACTIONAL = "jakarta.transaction.Transactional";

    private final Application application = new Application();
    private final boolean hasJta = isPresent(TRANSACTIONAL, TieredCacheExtension.class.getClassLoader());
    private volatile @Nullable ContainerTransactions transactions;
    private volatile @Nullable Supplier<Deployment> starter;
    private volatile @Nullable Deployment deployment;
    private volatile @Nullable CacheDirectory directory;

    static boolean isPresent(String className, ClassLoader loader) {
        try {
            Class.forName(className, false, loader);
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }

    void addBeans(@Observes BeforeBeanDiscovery event, BeanManager beans) {
        List<Class<?>> types = new ArrayList<>(List.of(TieredInterceptor.class, CacheBeans.class));
        if (hasJta) {
            types.addAll(Entrances.BEANS);
        }
        types.forEach(type -> event.addAnnotatedType(beans.createAnnotatedType(type), type.getName()));
        transactions = hasJta ? new JtaTransactions(beans) : new ContainerTransactions();
    }

    /** Comes late, to see the annotations that other extensions add. */
    <T> void bind(@Observes @Priority(TieredInterceptor.PRIORITY) ProcessAnnotatedType<T> event) {
        AnnotatedType<T> type = event.getAnnotatedType();
        Notices.aboutRestClient(type);
        if (Modifier.isAbstract(type.getJavaClass().getModifiers())
                || type.isAnnotationPresent(jakarta.interceptor.Interceptor.class)
                || type.isAnnotationPresent(jakarta.decorator.Decorator.class)) {
            return;
        }
        List<MarkedMethod> methods = MethodScan.of(type);
        if (!methods.isEmpty()) {
            application.marked.put(type.getJavaClass(), methods);
            if (Annotations.of(type.getAnnotations()).find(Alternative.class) != null) {
                application.notMeantAsBeans.add(type.getJavaClass());
            }
            bindCache(event.configureAnnotatedType(), methods);
        }
        if (hasJta) {
            Entrances.bind(event, type);
        }
    }

    void noteOrder(@Observes @Priority(TieredInterceptor.PRIORITY) AfterTypeDiscovery event) {
        application.interceptorOrder = List.copyOf(event.getInterceptors());
    }

    void noteBean(@Observes ProcessBean<?> event) {
        Bean<?> bean = event.getBean();
        application.companions.addAll(Companion.among(bean));
        if (!(bean instanceof Decorator<?>)) {
            application.advisers.note(bean);
        }
        if (bean instanceof Interceptor<?> interceptor) {
            application.interceptors.add(interceptor);
        } else if (bean instanceof Decorator<?> decorator) {
            application.decorators.add(decorator);
        } else if (event instanceof ProcessManagedBean<?> && application.marked.containsKey(bean.getBeanClass())) {
            Class<?> type = bean.getBeanClass();
            application.beans.put(type, bean);
            if (event instanceof ProcessSessionBean<?>) {
                application.sessionBeans.add(type);
            }
            if (event instanceof ProcessSessionBean<?> ejb
                    ? ejb.getSessionBeanType() != SessionBeanType.STATEFUL
                    : bean.getScope() == ApplicationScoped.class || bean.getScope() == Singleton.class) {
                application.applicationWide.add(type);
            }
            for (Class<?> parent = type.getSuperclass(); parent != null; parent = parent.getSuperclass()) {
                application.notMeantAsBeans.add(parent);
            }
        }
    }

    void noteInjection(@Observes ProcessInjectionPoint<?, ?> event) {
        InjectionPoint point = event.getInjectionPoint();
        Class<?> type = GenericTypeReflector.erase(point.getType());
        if (type == TieredCache.class) {
            application.injectedCaches.add(point);
        }
        if ((type == TieredCache.class || type == TieredCaches.class) && point.getBean() != null) {
            application.injectors.add(point.getBean().getBeanClass());
        }
    }

    void addReadinessCheck(@Observes AfterBeanDiscovery event) {
        if (isPresent("org.eclipse.microprofile.health.HealthCheck", getClass().getClassLoader())) {
            event.addBean(new ReadinessBean(application.someUser(), this));
        }
    }

    /** Comes early, since other observers may call cached methods. Nothing starts yet: deployment may still fail. */
    void check(@Observes @Priority(0) AfterDeploymentValidation event, BeanManager beans) {
        // No field, parameter or lambda here may have one of its types: without them, Weld would skip this extension.
        if (!isPresent("org.eclipse.microprofile.config.Config", getClass().getClassLoader())) {
            event.addDeploymentProblem(
                    new DeploymentException(
                            "TieredCache needs MicroProfile Config. On Open Liberty, add the feature mpConfig-3.1; in Java SE, add io.smallrye.config:smallrye-config."));
            return;
        }
        ClassLoader loader = EarModules.applicationLoader();
        Blueprint blueprint = new Blueprint(application, beans, ConfigProvider.getConfig(loader));
        EarModules.refuseUnreadSettings(application.users(), loader, blueprint.config, blueprint.problems);
        if (!blueprint.problems.isEmpty()) {
            event.addDeploymentProblem(new DeploymentException(blueprint.problems.report()));
            return;
        }
        directory = new CacheDirectory(blueprint, application.advisers.has(KeyScope.class));
        Notices.aboutClasses(application);
        if (blueprint.redis != null) {
            Notices.aboutSharedCaches(loader);
        }
        starter = () -> new Deployment(blueprint, application, beans, loader, transactions());
    }

    synchronized void stop(@Observes BeforeShutdown event) {
        starter = null;
        Deployment running = deployment;
        if (running != null) {
            running.close();
        }
    }

    /** Starts the caches on first use. */
    public Deployment deployment() {
        Deployment running = deployment;
        return running != null ? running : start();
    }

    public @Nullable Deployment deploymentIfStarted() {
        return deployment;
    }

    /** Null until the application has been checked, and if it has mistakes. */
    public @Nullable CacheDirectory directory() {
        return directory;
    }

    public ContainerTransactions transactions() {
        return requireNonNull(transactions);
    }

    private synchronized Deployment start() {
        if (deployment == null) {
            Supplier<Deployment> once = starter;
            if (once == null) {
                throw new IllegalStateException(
                        "TieredCache is not running: the application is not deployed, or a"
                                + " KeyScope or CacheCondition bean uses a cache while it is created; make that bean @ApplicationScoped");
            }
            starter = null;
            deployment = once.get();
        }
        return deployment;
    }

    private static void bindCache(AnnotatedTypeConfigurator<?> type, List<MarkedMethod> methods) {
        // Left unbound, a method that can't be intercepted gets our message along with all other mistakes.
        Set<Signature> bound = methods.stream()
                .filter(method -> method.obstacle() == null)
                .flatMap(method -> method.declarations().stream())
                .map(Signature::of)
                .collect(Collectors.toSet());
        type.filterMethods(method -> bound.contains(Signature.of(method.getJavaMember())))
                .forEach(method -> method.add(new Tiered.Literal()));
    }
}
