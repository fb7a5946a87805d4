package io.tieredcache.it.observe;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.it.support.Site;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponse.Status;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HealthIT {
    @AutoClose
    private final Site site = new Site();

    @Test
    void aNodeIsReadyOnceItIsWarm() {
        CdiNode earlier = site.start(Catalog.class, Catalog.Keys.class);
        String popular = site.rows.add("v1");
        IntStream.range(0, 5).forEach(read -> earlier.bean(Catalog.class).plain(popular));
        earlier.close();
        try (FaultProxy proxy = FaultProxy.to(site.redis.port());
                FaultProxy.Hold fetch = proxy.holdRequests(FaultProxy.Scope.ALL, popular);
                CdiNode node = site.node(Catalog.class, Catalog.Keys.class)
                        .set("tieredcache.redis.uri", proxy.uri())
                        .set("tieredcache.warm-up-timeout", "1ms")
                        .start()) {
            fetch.awaitHeld();
            assertThat(readiness(node).getStatus()).isEqualTo(Status.DOWN);
            assertThat(readiness(node).getData().orElseThrow()).containsEntry("warm", false);

            fetch.release();

            soon().until(() -> readiness(node).getStatus() == Status.UP);
            assertThat(Site.statistics(node, "plain").localEntries()).isOne();
        }
    }

    @Test
    void anOutageIsReportedButTakesNoNodeOutOfServiceNotEvenOneThatStartsDuringIt() {
        CdiNode running = site.start(Catalog.class, Catalog.Keys.class);
        awaitReady(running, "UP");

        site.redis.kill();
        CdiNode starting = site.start(Catalog.class, Catalog.Keys.class);

        awaitReady(running, "DOWN");
        awaitReady(starting, "DOWN");
        assertThat(running.container().select(HealthCheck.class, Liveness.Literal.INSTANCE))
                .isEmpty();

        site.redis.restart();

        awaitReady(running, "UP");
        awaitReady(starting, "UP");
    }

    @Test
    void aNodeWithoutRedisIsReady() {
        awaitReady(
                site.start(CdiNode.with(Catalog.class, Catalog.Keys.class).weld(site.rows::addTo)), "NOT_CONFIGURED");
    }

    /** The node has to be ready all the while. */
    private static void awaitReady(CdiNode node, String redis) {
        soon().until(() -> {
            HealthCheckResponse response = readiness(node);
            assertThat(response.getStatus()).isEqualTo(Status.UP);
            return response.getData().orElseThrow().equals(Map.of("warm", true, "redis", redis));
        });
    }

    private static HealthCheckResponse readiness(CdiNode node) {
        return node.container()
                .select(HealthCheck.class, Readiness.Literal.INSTANCE)
                .get()
                .call();
    }
}
