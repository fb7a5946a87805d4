package io.tieredcache.impl.cdi;

import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.observe.RedisState;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Up once the caches are warm. Redis never decides it: an outage would take all nodes out of service at once. */
final class ReadinessCheck implements HealthCheck {
    private final TieredCacheExtension extension;

    ReadinessCheck(TieredCacheExtension extension) {
        this.extension = extension;
    }

    @Override
    public HealthCheckResponse call() {
        Deployment deployment = extension.deploymentIfStarted();
        if (deployment == null) {
            return HealthCheckResponse.down("tieredcache");
        }
        Node node = deployment.node();
        boolean warm = node.isWarm();
        return HealthCheckResponse.named("tieredcache-" + deployment.name())
                .status(warm)
                .withData("warm", warm)
                .withData("redis", RedisState.of(node).name())
                .build();
    }
}
