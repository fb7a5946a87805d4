package io.tieredcache.cdc.cdi;

import io.tieredcache.cdc.ChangeEvents;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;

/** Starts with the application, just after the caches, and provides {@link ChangeEvents}. */
@Dependent
public class CdcBeans {
    private final CdcExtension extension;

    @Inject
    public CdcBeans(CdcExtension extension) {
        this.extension = extension;
    }

    void start(@Observes @Priority(1) @Initialized(ApplicationScoped.class) Object application) {
        extension.applicationStarted();
    }

    @Produces
    @ApplicationScoped
    ChangeEvents changeEvents() {
        return extension.changeEvents();
    }
}
