package io.tieredcache.servers;

import static io.tieredcache.servers.DeploymentIT.greetTwice;
import static io.tieredcache.servers.DeploymentIT.small;
import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.servers.driver.Archive;
import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.ejb.Stock;
import io.tieredcache.servers.runner.Runner;
import io.tieredcache.servers.scoped.Coupons;
import io.tieredcache.servers.scoped.Region;
import io.tieredcache.servers.small.Greeter;
import io.tieredcache.servers.suite.Jvm;
import java.nio.file.Path;
import java.util.List;

/** Payara Micro deploys no EAR. */
class EarIT {

    @OnEachServer(except = {ServerKind.PAYARA_6, ServerKind.PAYARA_7})
    void modulesShareTheCachesOfALibraryInLib(Node node, Site site) {
        Path ear = withLibraryInLib("whole.ear", webModule("whole").classesBeside(Region.class));
        Node whole = node.at("whole");
        String key = newKey();
        try (Node.Deployed ignored = node.deploy(ear)) {
            String greeting = greetTwice(whole, key);
            assertThat(site.redis().admin().keys("*" + key + "*"))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("whole:"));
            assertThat(whole.call(Greeter.class, "caches")).isEqualTo("[greetings, offers, stock]");
            assertThat(whole.call(Stock.class, "level", key)).isEqualTo(whole.call(Stock.class, "level", key));
            assertThat(whole.call(Region.class, "greetIn", "north", key))
                    .as("with the web module's KeyScope")
                    .isNotEqualTo(greeting);
            assertThat(whole.call(Coupons.class, "offer", key))
                    .as("a value of the web module's subtype")
                    .isEqualTo(whole.call(Coupons.class, "offer", key));

            whole.call(Stock.class, "forgetGreeting", key);

            assertThat(whole.call(Greeter.class, "greet", key)).isNotEqualTo(greeting);
        }
        leavesNoThread(node);
    }

    @OnEachServer(except = {ServerKind.PAYARA_6, ServerKind.PAYARA_7})
    void webModulesWithTheirOwnLibraryAndSettingsStayApart(Node node, Site site) {
        Path ear = new Archive("twins.ear")
                .module(small("east"))
                .module(small("west"))
                .write();
        String key = newKey();
        try (Node.Deployed ignored = node.deploy(ear)) {
            String east = greetTwice(node.at("east"), key);
            String west = greetTwice(node.at("west"), key);
            assertThat(east).isNotEqualTo(west);
            assertThat(site.redis().admin().keys("*" + key + "}"))
                    .extracting(name -> name.substring(0, name.indexOf(':')))
                    .containsExactlyInAnyOrder("east", "west");

            node.at("east").call(Greeter.class, "forget", key);

            assertThat(node.at("east").call(Greeter.class, "greet", key)).isNotEqualTo(east);
            assertThat(greetTwice(node.at("west"), key)).isEqualTo(west);
        }
        leavesNoThread(node);
    }

    @OnEachServer(except = {ServerKind.PAYARA_6, ServerKind.PAYARA_7})
    void aModulesSettingThatALibraryInLibWouldMissFailsTheDeployment(Node node) {
        Path ear = withLibraryInLib(
                "misplaced.ear", webModule("misplaced").settings("tieredcache.cache.greetings.ttl=1s"));

        assertThatThrownBy(() -> node.server().deploy(ear))
                .isInstanceOf(ApplicationServer.DeploymentFailure.class)
                .hasMessageContainingAll(
                        "1 mistake", "tieredcache.cache.greetings.ttl: is set in the module of", "in a jar there");
    }

    private static Archive webModule(String name) {
        return new Archive(name + ".war").classesBeside(Runner.class).classesBeside(Greeter.class);
    }

    private static Path withLibraryInLib(String name, Archive webModule) {
        return new Archive(name)
                .jars(Archive.library())
                .jars(List.of(new Archive("settings.jar")
                        .settings("tieredcache.namespace=whole")
                        .write()))
                .module(new Archive("stock.jar").classesBeside(Stock.class))
                .module(webModule)
                .write();
    }

    private static void leavesNoThread(Node suite) {
        eventually(() ->
                assertThat(suite.call(Jvm.class, "threadsOfOtherApplications")).isEqualTo("0"));
    }
}
