package io.tieredcache.cdc.it;

import static org.awaitility.Awaitility.await;

import io.smallrye.metrics.SharedMetricRegistries;
import io.smallrye.metrics.legacyapi.LegacyMetricsExtension;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.fixtures.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;
import org.eclipse.microprofile.metrics.Counter;
import org.eclipse.microprofile.metrics.Gauge;
import org.eclipse.microprofile.metrics.MetricRegistry;

/** The nodes of one test, which begins with an empty Redis. */
final class Nodes implements AutoCloseable {
    /** No entry expires during a test, and a busy machine does not look like an outage. */
    final Map<String, String> settings = new HashMap<>(Map.of(
            "tieredcache.namespace", "shop",
            "tieredcache.redis.timeout", "20s",
            "tieredcache.default.local-ttl", "5m",
            "tieredcache.default.second-evict-delay", "0"));

    private final List<CdiNode> started = new ArrayList<>();

    Nodes(RedisServer redis) {
        redis.admin().flushAll();
        settings.put("tieredcache.redis.uri", redis.uri());
    }

    static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5));
    }

    static CdiNode.Builder measured(CdiNode.Builder node) {
        return node.weld(weld -> weld.addExtension(new LegacyMetricsExtension()));
    }

    /** Of the one node that is {@link #measured}. */
    static long metric(String name) {
        return SharedMetricRegistries.getOrCreate(MetricRegistry.APPLICATION_SCOPE).getMetrics().entrySet().stream()
                .filter(metric -> metric.getKey().getName().equals("tieredcache.cdc." + name))
                .map(metric -> metric.getValue() instanceof Counter counter
                        ? counter.getCount()
                        : ((Gauge<?>) metric.getValue()).getValue().longValue())
                .findFirst()
                .orElseThrow();
    }

    /** Sets an option under {@code tieredcache.cdc.} for all later nodes. */
    Nodes cdc(String option, Object value) {
        settings.put("tieredcache.cdc." + option, value.toString());
        return this;
    }

    CdiNode.Builder node(Class<?>... beans) {
        CdiNode.Builder node = CdiNode.with(beans);
        settings.forEach(node::set);
        return node;
    }

    CdiNode start(CdiNode.Builder node) {
        started.add(node.start());
        return started.get(started.size() - 1);
    }

    CdiNode start(Class<?>... beans) {
        return start(node(beans));
    }

    /** The settings as arguments for {@link #fromArguments} in another JVM; later ones win. */
    List<String> arguments(String... more) {
        List<String> arguments = new ArrayList<>();
        settings.forEach((name, value) -> arguments.add(name + "=" + value));
        arguments.addAll(List.of(more));
        return arguments;
    }

    static CdiNode.Builder fromArguments(String[] arguments, Class<?>... beans) {
        CdiNode.Builder node = CdiNode.with(beans);
        for (String argument : arguments) {
            node.set(argument.split("=", 2)[0], argument.split("=", 2)[1]);
        }
        return node;
    }

    @Override
    public void close() {
        started.forEach(CdiNode::close);
    }
}
