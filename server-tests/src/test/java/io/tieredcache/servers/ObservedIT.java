package io.tieredcache.servers;

import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.proto.trace.v1.Span;
import io.tieredcache.fixtures.FaultProxy;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.servers.driver.Archive;
import io.tieredcache.servers.driver.Collector;
import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.observed.Greetings;
import io.tieredcache.servers.suite.Console;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What an operator sees of one application, from its deployment to its removal. */
class ObservedIT {

    @OnEachServer
    void metricsSpansHealthAndJmxShowAnApplicationUntilItIsUndeployed(Node suite, Site site) {
        ServerKind kind = suite.server().kind();
        String name = "observed-" + kind.id();
        Node node = suite.at("observed");
        Collector collector = site.collector(kind);
        try (FaultProxy redis = FaultProxy.to(site.redis().port());
                Node.Deployed ignored = suite.deploy(war(name, redis.uri()))) {
            String greeting = node.get("/rest/greetings/ada");
            assertThat(node.get("/rest/greetings/ada")).isEqualTo(greeting);
            assertThat(node.get("/rest/greetings/ada")).isEqualTo(greeting);

            expectMetrics(node, name, collector);
            expectSpans(collector);

            assertThat(suite.call(Console.class, "invoke", name, "inspect", "observed", "ada"))
                    .containsPattern("localMillis=\\d+")
                    .containsPattern("redisMillis=\\d+");
            assertThat(suite.call(Console.class, "invoke", name, "evict", "observed", "ada"))
                    .isEqualTo("true");
            assertThat(node.get("/rest/greetings/ada")).isNotEqualTo(greeting);

            assertThat(node.readiness()).containsPattern(check(name, "UP"));
            redis.refuse(FaultProxy.Scope.ALL);
            eventually(() -> assertThat(node.readiness()).containsPattern(check(name, "DOWN")));
            redis.heal();
        }

        assertThat(suite.call(Console.class, "has", name)).isEqualTo("false");
        assertThat(suite.metrics()).doesNotContain(name);
        assertThat(suite.readiness()).contains("tieredcache-").doesNotContain(name);
        // WildFly may export nothing more after an undeployment, so a new application shows that exports arrive.
        try (Node.Deployed ignored = suite.deploy(war("witness", site.redis().uri()))) {
            // One that began before the undeployment may still be on its way.
            awaitExport(collector);
            collector.forget();
            eventually(() -> assertThat(collector.values().keySet()).anyMatch(series -> series.contains("witness")));
            awaitExport(collector);
            assertThat(collector.values().keySet()).noneMatch(series -> series.contains(name));
        }
    }

    private static void expectMetrics(Node node, String name, Collector collector) {
        String tags = "{application=" + name + ", cache=observed";
        eventually(() -> assertThat(collector.values())
                .containsAllEntriesOf(Map.of(
                        "counter tieredcache.requests" + tags + ", outcome=local}", 2L,
                        "counter tieredcache.requests" + tags + ", outcome=miss}", 1L,
                        "counter tieredcache.loads" + tags + "}", 1L,
                        "gauge tieredcache.local.entries" + tags + "}", 1L,
                        "gauge tieredcache.redis.breaker.open{application=" + name + "}", 0L)));
        if (node.server().kind() != ServerKind.WILDFLY) {
            String own = "\\{(?=.*application=\"" + name + "\").*";
            eventually(() -> assertThat(node.metrics())
                    .contains("# TYPE tieredcache_requests_total counter", "# TYPE tieredcache_local_entries gauge")
                    .containsPattern("(?m)^tieredcache_requests_total" + own + "outcome=\"local\".* 2(\\.0)?$")
                    .containsPattern("(?m)^tieredcache_loads_total" + own + " 1(\\.0)?$")
                    .containsPattern("(?m)^tieredcache_load_microseconds_total" + own + " [1-9]")
                    .containsPattern("(?m)^tieredcache_local_entries" + own + " 1(\\.0)?$")
                    .containsPattern("(?m)^tieredcache_redis_breaker_open" + own + " 0(\\.0)?$"));
        }
    }

    private static void expectSpans(Collector collector) {
        eventually(() -> {
            List<Span> spans = collector.spans().stream()
                    .sorted(Comparator.comparingLong(Span::getStartTimeUnixNano))
                    .toList();
            assertThat(spans.stream()
                            .filter(span -> span.getKind() == Span.SpanKind.SPAN_KIND_SERVER)
                            .filter(span -> span.getName().contains("greetings"))
                            .map(request -> spans.stream()
                                    .filter(span -> span.getParentSpanId().equals(request.getSpanId()))
                                    .map(Span::getName)
                                    .toList()))
                    .as("below a miss and two local hits")
                    .containsExactly(
                            List.of("redis GET", "redis ACQUIRE", "load observed", "redis STORE"),
                            List.of(),
                            List.of());
        });
    }

    private static String check(String name, String redis) {
        return "\"tieredcache-" + name + "\",\"status\":\"UP\"[^}]*\"redis\":\"" + redis + "\"";
    }

    private static void awaitExport(Collector collector) {
        int before = collector.exports();
        eventually(() -> assertThat(collector.exports()).isGreaterThan(before));
    }

    private static Path war(String name, String redisUri) {
        return Archive.war("observed")
                .classesBeside(Greetings.class)
                // The ordinal lifts the file above the environment, which names the suite's Redis.
                .settings("config_ordinal=350", "tieredcache.namespace=" + name, "tieredcache.redis.uri=" + redisUri)
                .write();
    }
}
