package io.tieredcache.servers;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.servers.again.Busy;
import io.tieredcache.servers.driver.Archive;
import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.suite.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

class RedeploymentIT {

    @OnEachServer
    void tenDeploymentsWarmUpAndLeaveNoThreadConnectionMetricOrClassLoader(Node suite, Site site) {
        Path war = Archive.war("again")
                .classesBeside(Busy.class)
                .files("again")
                .settings("tieredcache.namespace=again-" + suite.server().kind().id())
                .write();
        Node again = suite.at("again");
        // One of WildFly's workers can keep the request that started it, so the suite starts them all.
        occupyTheWorkers(suite);
        long connections = connections(site);

        for (int round = 0; round < 10; round++) {
            suite.server().deploy(war);
            assertThat(again.call(Busy.class, "warmedEntries"))
                    .as("fetched at the start")
                    .isEqualTo(round == 0 ? "0" : "1");
            for (int call = 0; call < 3; call++) {
                again.call(Busy.class, "steady", "popular");
            }
            String key = newKey();
            String first = again.call(Busy.class, "find", key);
            eventually(() -> assertThat(again.call(Busy.class, "find", key)).isNotEqualTo(first));
            again.call(Busy.class, "forget", key);
        }
        refreshManyAtOnce(again);
        eventually(() -> assertThat(again.call(Busy.class, "hasFilter")).isEqualTo("true"));
        assertThat(suite.call(Jvm.class, "threadsOfOtherApplications")).isNotEqualTo("0");
        assertThat(suite.call(Jvm.class, "copiesOf", Busy.class.getName())).isNotEqualTo("0");
        assertThat(connections(site)).isGreaterThan(connections);
        boolean hasMetrics = suite.server().kind() != ServerKind.WILDFLY;
        assertThat(suite.metrics().contains("redeployed")).isEqualTo(hasMetrics);

        suite.server().undeploy(war);

        eventually(() ->
                assertThat(suite.call(Jvm.class, "threadsOfOtherApplications")).isEqualTo("0"));
        eventually(() -> assertThat(connections(site)).isLessThanOrEqualTo(connections));
        assertThat(suite.metrics()).doesNotContain("redeployed");
        displaceWhatThePlatformKeeps(suite);
        eventually(() -> assertThat(suite.call(Jvm.class, "copiesOf", Busy.class.getName()))
                .as("class loaders on %s", suite)
                .isEqualTo("0"));
    }

    /** Before Java 24, a thread keeps the class loaders of the code that made its pool start it. */
    private static void refreshManyAtOnce(Node again) {
        List<String> keys = Stream.generate(() -> newKey()).limit(Busy.CROWD).toList();
        eventually(() -> assertThat(keys.stream()
                        .map(key -> again.call(Busy.class, "crowded", key))
                        .toList())
                .containsOnly("refreshed"));
    }

    /** Both of these hold on to the last application until other work takes its place. */
    private static void displaceWhatThePlatformKeeps(Node suite) {
        suite.call(Jvm.class, "linkARecord");
        // Each of WildFly's idle workers refers to its last request.
        occupyTheWorkers(suite);
    }

    private static void occupyTheWorkers(Node suite) {
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> suite.call(Jvm.class, "linger"), task -> new Thread(task).start()))
                .limit(64)
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** Counted, not named: another node may replace one of its own meanwhile. */
    private static long connections(Site site) {
        return site.redis().admin().clientList().lines().count();
    }
}
