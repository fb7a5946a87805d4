package io.tieredcache.cdc.cdi;

import io.tieredcache.cdc.ChangeEvents;
import io.tieredcache.cdc.message.Outbox;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import io.tieredcache.impl.config.Problems;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.enterprise.inject.spi.Extension;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** Checks the mappings and options, and starts and stops change data capture. */
public class CdcExtension implements Extension {
    private volatile @Nullable Supplier<Capture> starter;
    private volatile @Nullable DurableQueue queue;
    private @Nullable Capture capture;

    void addBeans(@Observes BeforeBeanDiscovery event, BeanManager beans) {
        event.addAnnotatedType(beans.createAnnotatedType(CdcBeans.class), CdcBeans.class.getName());
    }

    /** Comes just after the caches have been checked. Nothing starts yet: deployment may still fail. */
    void check(@Observes @Priority(1) AfterDeploymentValidation event, BeanManager beans) {
        TieredCacheExtension caches = beans.getExtension(TieredCacheExtension.class);
        CacheDirectory directory = caches.directory();
        if (directory == null) {
            return;
        }
        Config config = ConfigProvider.getConfig(Thread.currentThread().getContextClassLoader());
        Problems problems = new Problems();
        CdcAudit.run(config, directory, problems);
        CdcSettings settings = new CdcSettings(config, MappingScan.rules(directory, config, beans, problems), problems);
        if (!problems.isEmpty()) {
            event.addDeploymentProblem(new DeploymentException(problems.report()));
            return;
        }
        if (settings.queue != null) {
            DurableQueue durable = new DurableQueue(settings.queue, settings.connectionFactory);
            caches.transactions().reportTo(new Outbox(durable));
            queue = durable;
        }
        starter = () -> new Capture(settings, directory, caches.deployment());
    }

    /** Comes ahead of the caches' own stop, since giving up the lease needs Redis. */
    synchronized void stop(@Observes @Priority(0) BeforeShutdown event) {
        starter = null;
        if (capture != null) {
            capture.close();
        }
    }

    public void applicationStarted() {
        DurableQueue durable = queue;
        if (durable != null) {
            durable.find();
        }
        capture();
    }

    /** Starts on first use, since a listener may get a message before the application has started. */
    public ChangeEvents changeEvents() {
        return capture().inbox;
    }

    private synchronized Capture capture() {
        if (capture == null) {
            Supplier<Capture> once = starter;
            if (once == null) {
                throw new IllegalStateException("TieredCache is not running: the application is not deployed");
            }
            capture = once.get();
        }
        return capture;
    }
}
