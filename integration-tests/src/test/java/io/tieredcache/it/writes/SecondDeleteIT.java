package io.tieredcache.it.writes;

import static io.tieredcache.it.writes.Kind.COPIED;
import static io.tieredcache.it.writes.Kind.PLAIN;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A lagging database replica gives the old row after the eviction. Here the row changes that late. */
class SecondDeleteIT extends OnSite {

    @ParameterizedTest
    @EnumSource(names = {"EVICT", "CLEAR"})
    void whatWasLoadedSoonAfterAnEvictionIsGoneWhenTheDelayEndsThoughTheEvictorHasStopped(Write write) {
        Store evictor = withDelay("4s");
        Store loader = withDelay("4s");
        Store reader = withDelay("4s");
        int id = database.add(1);
        write.run(evictor, PLAIN, id, () -> null);
        site.awaitBroadcasts();
        for (Kind kind : Kind.values()) {
            assertThat(List.of(loader.find(kind, id), reader.find(kind, id))).containsOnly(1);
        }
        evictor.node().close();

        database.write(id, 2);

        for (Kind kind : Kind.values()) {
            Site.soon().until(() -> loader.find(kind, id) == 2 && reader.find(kind, id) == 2);
            site.assertEverywhere(kind, id, 2, loader, reader);
        }
        Site.soon()
                .until(() ->
                        reader.find(PLAIN, id) == 2 && lifeInRedis(PLAIN, id).toMinutes() >= 4);
    }

    @Test
    void duringTheDelayTheKeyIsCachedForTheRestOfItAndHasNoBackup() {
        Store node = withDelay("2m");
        int id = database.add(1);
        node.shelf().evict(id, () -> null);

        node.find(COPIED, id);
        node.find(COPIED, id);
        site.witness.find(COPIED, id);

        assertThat(database.loads(id)).isOne();
        assertThat(lifeInRedis(COPIED, id)).isBetween(Duration.ofMinutes(1), Duration.ofMillis(120_010));
        assertThat(site.redis.admin().exists(Site.entry(COPIED, id) + "_backup"))
                .isFalse();
    }

    @Test
    void aPutsOwnValueKeepsItsFullLife() {
        Store node = withDelay("2m");
        int id = database.add(1);
        node.shelf().evict(id, () -> null);

        node.put(PLAIN, id, () -> database.write(id, 2));

        assertThat(lifeInRedis(PLAIN, id)).isGreaterThan(Duration.ofMinutes(4));
    }

    @Test
    void withoutADelayTheOldRowStaysForItsFullLife() {
        int id = database.add(1);
        a.shelf().evict(id, () -> null);
        b.find(PLAIN, id);

        database.write(id, 2);

        assertThat(site.witness.find(PLAIN, id)).isEqualTo(1);
        assertThat(lifeInRedis(PLAIN, id)).isGreaterThan(Duration.ofMinutes(4));
    }

    private Store withDelay(String delay) {
        return site.start(node -> node.set("tieredcache.default.second-evict-delay", delay));
    }

    private Duration lifeInRedis(Kind kind, int id) {
        return Duration.ofMillis(site.redis.admin().pttl(Site.entry(kind, id)));
    }
}
