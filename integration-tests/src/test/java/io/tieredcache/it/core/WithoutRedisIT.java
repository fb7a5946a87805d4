package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Callers;
import io.tieredcache.it.support.Gate;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls succeed where there is no Redis, or it is down. */
class WithoutRedisIT {

    @Test
    void withoutAUriCaffeineAloneCachesAndOneLineSaysSo() {
        Rows rows = new Rows();
        try (Log log = Log.capture();
                CdiNode node = CdiNode.with(Shelf.class).weld(rows::addTo).start()) {
            assertCachesAndEvicts(node.bean(Shelf.class), rows);

            assertThat(log.lines()).singleElement().asString().contains("tieredcache.redis.uri", "Caffeine only");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deploymentAndCallsSucceedWhileRedisIsDownAndItIsUsedOnceItIsBack(boolean downAtDeployment) {
        try (Site site = new Site();
                Log log = Log.capture()) {
            if (downAtDeployment) {
                site.redis.kill();
            }
            Shelf shelf = site.start(Shelf.class).bean(Shelf.class);
            assertThat(shelf.plain(site.rows.add("first"))).isEqualTo("first");
            site.redis.kill();

            assertCachesAndEvicts(shelf, site.rows);
            assertThat(log.warnings("Redis")).isNotEmpty();

            site.redis.restart();
            soon().until(() -> {
                String key = site.rows.add("v1");
                shelf.plain(key);
                return !site.copies("plain", key).isEmpty();
            });
        }
    }

    private static void assertCachesAndEvicts(Shelf shelf, Rows rows) {
        for (Kind kind : Kind.values()) {
            String key = rows.add("v1");
            Gate load = rows.holdNextRead(key);
            Callers<String> callers = Callers.start(10, i -> kind.read(shelf, key));
            load.awaitArrival();
            callers.calls().forEach(Call::awaitParked);
            load.open();

            assertThat(callers.results()).containsOnly("v1");
            assertThat(kind.read(shelf, key)).isEqualTo("v1");
            assertThat(rows.loads(key)).as("loads of %s", kind).isOne();

            kind.write(shelf, key, "v2");
            assertThat(kind.read(shelf, key)).isEqualTo("v2");
        }
    }
}
