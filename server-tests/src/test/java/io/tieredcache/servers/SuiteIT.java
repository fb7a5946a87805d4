package io.tieredcache.servers;

import static io.tieredcache.servers.suite.Loads.newKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.suite.Configured;
import io.tieredcache.servers.suite.EarlyCaller;
import io.tieredcache.servers.suite.beans.EjbShelf;
import io.tieredcache.servers.suite.calls.GuardedEjb;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** What the suite shows only to a client, or in Redis. */
class SuiteIT {

    @OnEachServer
    void aHitDoesNotSkipTheRoleCheck(Node node) {
        String key = newKey();
        assertThat(node.as("clerk").call(GuardedEjb.class, "secret", key)).isEqualTo(key + "#1");
        assertThat(node.as("clerk").call(GuardedEjb.class, "secret", key)).isEqualTo(key + "#1");

        for (Node intruder : List.of(node, node.as("guest"))) {
            assertThatThrownBy(() -> intruder.call(GuardedEjb.class, "secret", key))
                    .hasMessageContaining("Access")
                    .hasMessageNotContaining(key + "#");
        }
    }

    @OnEachServer
    void settingsComeFromTheFileTheEnvironmentAndTheProfile(Node node, Site site) {
        Map.of("file", 100L, "environment", 200L, "profile", 300L).forEach((source, minutes) -> {
            String key = newKey();
            node.call(Configured.class, source, key);

            Jedis redis = site.redis().admin();
            assertThat(redis.keys("suite:{from-" + source + ":*" + key + "*}"))
                    .singleElement()
                    .satisfies(entry -> assertThat(
                                    Duration.ofSeconds(redis.ttl(entry)).toMinutes())
                            .as(source)
                            .isBetween(minutes - 3, minutes));
        });
    }

    @OnEachServer
    void shardsAndBackupsAreInRedis(Node node, Site site) {
        String hot = newKey();
        String dual = newKey();
        node.call(EjbShelf.class, "hot", hot);
        node.call(EjbShelf.class, "backedUp", dual);

        assertThat(site.redis().admin().keys("*" + hot + "*"))
                .as("the entry and a shard")
                .hasSizeGreaterThan(1);
        assertThat(site.redis().admin().keys("*" + dual + "*")).hasSize(2).anyMatch(key -> key.endsWith("_backup"));
    }

    @OnEachServer
    void aCachedResourceIsStillWrittenByJsonB(Node node) {
        String key = newKey();

        assertThat(List.of(node.get("/rest/labels/" + key), node.get("/rest/labels/" + key)))
                .containsOnly("{\"written-by-json-b\":\"" + key + "#1\"}");
    }

    @OnEachServer
    void aCacheWorksWhileTheApplicationStarts(Node node) {
        assertThat(node.call(EarlyCaller.class, "loads")).isEqualTo("[#1, #1, #2]");
    }
}
