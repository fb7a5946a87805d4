package io.tieredcache.servers;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.servers.driver.Node;
import io.tieredcache.servers.driver.OnEachServer;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.beans.BeanShelf;
import io.tieredcache.servers.suite.beans.EjbShelf;
import io.tieredcache.servers.suite.data.EntitiesIT;
import io.tieredcache.servers.suite.data.Prices;
import io.tieredcache.servers.suite.data.Purchases;
import java.util.List;
import java.util.stream.Stream;

/** One node of each server, on one Redis and one database. */
class MixedDeploymentIT {

    @OnEachServer
    void anEntityThatOneProviderLoadedIsAHitOnAllServers(Node loader, Site site) {
        String id = loader.call(Purchases.class, "create");
        loader.call(EntitiesIT.class, "assertWhole", id);

        for (Node node : site.nodes()) {
            node.call(EntitiesIT.class, "assertWhole", id);
            assertThat(node.call(Loads.class, "of", id))
                    .as("loads on %s", node)
                    .isEqualTo(node.equals(loader) ? "1" : "0");
        }
    }

    @OnEachServer
    void aNewPriceReachesAllServersAndIsLoadedFromTheDatabaseByAny(Node writer, Site site) {
        String id = writer.call(Prices.class, "create");
        int amount = 1;
        site.nodes()
                .forEach(node ->
                        assertThat(node.call(Prices.class, "amount", id)).isEqualTo("1"));

        // Each node is once the first to read, and so loads a row that its JPA provider may have seen before.
        for (Node first : site.nodes()) {
            writer.call(Prices.class, "raise", id);
            String expected = Integer.toString(++amount);
            Stream.concat(Stream.of(first), site.nodes().stream())
                    .forEach(node -> eventually(() -> assertThat(node.call(Prices.class, "amount", id))
                            .as("%s", node)
                            .isEqualTo(expected)));
        }
    }

    @OnEachServer
    void aPutATagEvictionAndAClearReachAllServers(Node writer, Site site) {
        String key = newKey();

        site.nodes().forEach(node -> node.call(BeanShelf.class, "cached", key));

        for (Runnable eviction : List.<Runnable>of(
                () -> writer.call(EjbShelf.class, "evictTag", key), () -> writer.call(EjbShelf.class, "clear"))) {
            writer.call(EjbShelf.class, "put", key, "written");
            allGet(site, key, "written");

            eviction.run();
            allGet(site, key, key + "#");
        }
    }

    private static void allGet(Site site, String key, String start) {
        for (Node node : site.nodes()) {
            eventually(() -> assertThat(node.call(BeanShelf.class, "cached", key))
                    .as("%s", node)
                    .startsWith(start));
        }
    }
}
