package io.tieredcache.impl.cdi;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.enterprise.inject.spi.PassivationCapable;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.Set;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/**
 * Offers the {@link ReadinessCheck} from the archive of one of the application's classes, since WildFly looks for checks
 * in those alone. A bean from {@code addBean()}'s configurator would stay in the extension's archive.
 */
final class ReadinessBean implements Bean<HealthCheck>, PassivationCapable {
    private final Class<?> neighbour;
    private final TieredCacheExtension extension;

    ReadinessBean(Class<?> neighbour, TieredCacheExtension extension) {
        this.neighbour = neighbour;
        this.extension = extension;
    }

    @Override
    public Class<?> getBeanClass() {
        return neighbour;
    }

    @Override
    public HealthCheck create(CreationalContext<HealthCheck> context) {
        return new ReadinessCheck(extension);
    }

    @Override
    public void destroy(HealthCheck check, CreationalContext<HealthCheck> context) {
        context.release();
    }

    @Override
    public Set<Type> getTypes() {
        return Set.of(HealthCheck.class, Object.class);
    }

    @Override
    public Set<Annotation> getQualifiers() {
        return Set.of(Readiness.Literal.INSTANCE, Any.Literal.INSTANCE);
    }

    @Override
    public Class<? extends Annotation> getScope() {
        return Dependent.class;
    }

    @Override
    public String getId() {
        return ReadinessCheck.class.getName();
    }

    @Override
    public @Nullable String getName() {
        return null;
    }

    @Override
    public Set<InjectionPoint> getInjectionPoints() {
        return Set.of();
    }

    @Override
    public Set<Class<? extends Annotation>> getStereotypes() {
        return Set.of();
    }

    @Override
    public boolean isAlternative() {
        return false;
    }
}
