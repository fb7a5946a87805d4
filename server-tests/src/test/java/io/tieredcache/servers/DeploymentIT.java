package io.tieredcache.servers;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.fixtures.Loopback;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.servers.broken.Mistakes;
import io.tieredcache.servers.doubtful.CachedClient;
import io.tieredcache.servers.driver.Archive;
import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.own.OwnLibraries;
import io.tieredcache.servers.small.Greeter;
import io.tieredcache.servers.suite.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Further applications, beside the suite. */
class DeploymentIT {

    @OnEachServer
    void mistakesFailTheDeploymentWithOneReadableMessage(Node node) {
        Path war = Archive.war("broken")
                .classesBeside(Mistakes.class)
                .settings("tieredcache.namespace=broken", "tieredcache.default.tll=1m")
                .write();

        assertThatThrownBy(() -> node.server().deploy(war))
                .isInstanceOf(ApplicationServer.DeploymentFailure.class)
                .hasMessageContainingAll("Mistakes.nothing", "5 fortnights", "tieredcache.default.tll");
        assertThat(node.call(Jvm.class, "threadsOfOtherApplications")).isEqualTo("0");
    }

    @OnEachServer
    void twoWarsStayApart(Node node) {
        Path leftWar = small("left").write();
        Path rightWar = small("right").write();
        Node left = node.at("left");
        Node right = node.at("right");
        String key = newKey();
        List<String> greetings;
        try (Node.Deployed ignored = node.deploy(rightWar)) {
            try (Node.Deployed alsoIgnored = node.deploy(leftWar)) {
                greetings = List.of(greetTwice(left, key), greetTwice(right, key));
                assertThat(greetings).doesNotHaveDuplicates();
                assertThat(left.call(Greeter.class, "caches")).isEqualTo("[greetings]");

                left.call(Greeter.class, "forget", key);

                assertThat(left.call(Greeter.class, "greet", key)).isNotIn(greetings);
                assertThat(greetTwice(right, key)).isEqualTo(greetings.get(1));
            }
            right.call(Greeter.class, "forget", key);
            assertThat(right.call(Greeter.class, "greet", key))
                    .as("once the other is gone")
                    .isNotIn(greetings);
            if (node.server().kind() != ServerKind.WILDFLY) {
                eventually(() -> assertThat(node.metrics()
                                .lines()
                                .filter(line ->
                                        line.startsWith("tieredcache_loads_total{") && line.contains("greetings")))
                        .as("the loads of the remaining application alone")
                        .anyMatch(line -> line.matches(".* 2(\\.0)?")));
            }
        }
    }

    @OnEachServer
    void anApplicationKeepsItsOwnOldJedisCaffeineAndJackson(Node node, Site site) {
        Path war = small("own")

                // Open Liberty then refuses its metrics, which have a tag more than those of the suite.
                .settings("tieredcache.namespace=own", "mp.metrics.appName=own")
                .classesBeside(OwnLibraries.class)
                .files("own")
                .jars(List.of(
                        Path.of("target/old-jars/jedis-2.9.3.jar"), Path.of("target/old-jars/caffeine-2.3.5.jar")))
                .jars(Stream.of(
                                ObjectMapper.class,
                                com.fasterxml.jackson.core.JsonParser.class,
                                com.fasterxml.jackson.annotation.JsonValue.class)
                        .map(Archive::jarOf)
                        .toList())
                .write();
        try (Node.Deployed ignored = node.deploy(war)) {
            Node own = node.at("own");
            String key = newKey();

            greetTwice(own, key);

            assertThat(site.redis().admin().keys("own:*" + key + "*")).isNotEmpty();
            assertThat(own.call(
                            OwnLibraries.class,
                            "jedis",
                            Loopback.HOST,
                            "" + site.redis().port()))
                    .startsWith("PONG")
                    .contains("jedis-2.9.3");
            assertThat(own.call(OwnLibraries.class, "caffeine"))
                    .startsWith("value")
                    .contains("caffeine-2.3.5");
            assertThat(own.call(OwnLibraries.class, "jackson")).isEqualTo("{\"key\":[1]}");
        }
    }

    @OnEachServer
    void aDefaultSharedCacheAndAnAnnotatedRestClientGetWarningsWithTheMend(Node node) {
        Path war = small("default-jpa")
                .files("default-jpa")
                .classesBeside(CachedClient.class)
                .write();
        node.deploy(war).close();

        List<String> warnings = node.server()
                .log()
                .lines()
                .filter(line -> line.contains("uses the JPA shared cache"))
                .toList();

        assertThat(node.server().log())
                .contains("CachedClient is a Rest Client, where cache annotations have no effect");
        // Only EclipseLink has it on by default, and the suite has turned it off.
        assertThat(warnings)
                .hasSize(node.server().kind() == ServerKind.WILDFLY ? 0 : 1)
                .allSatisfy(line ->
                        assertThat(line).contains("unit defaults", "<shared-cache-mode>NONE</shared-cache-mode>"));
    }

    static Archive small(String name) {
        return Archive.war(name).classesBeside(Greeter.class).settings("tieredcache.namespace=" + name);
    }

    static String greetTwice(Node application, String key) {
        String greeting = application.call(Greeter.class, "greet", key);
        assertThat(application.call(Greeter.class, "greet", key))
                .as("a hit on %s", application)
                .isEqualTo(greeting);
        return greeting;
    }
}
