package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tieredcache.CacheName;
import io.tieredcache.KeySource;
import io.tieredcache.TieredBatch;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The Bloom filter with other types of key and result, and across releases. */
class FilteredKeysIT {
    private static final String TOO_LONG = "x".repeat(10 << 20);

    @AutoClose
    private final Site site = new Site();

    private final Table table = new Table(10);

    @ApplicationScoped
    public static class Reviews {
        @Inject
        Rows rows;

        @Produces
        @CacheName("lists")
        KeySource<String> lists = sink -> List.of(TOO_LONG, "known").forEach(sink);

        @Produces
        @CacheName("maps")
        KeySource<String> maps = sink -> {};

        @Produces
        @CacheName("arrays")
        KeySource<String> arrays = sink -> {};

        @Produces
        @CacheName("counts")
        KeySource<String> counts = sink -> {};

        @TieredCached(name = "lists")
        public List<String> list(String key) {
            return List.of("loaded");
        }

        @TieredCached(name = "lists")
        public CompletionStage<List<String>> listLater(String key) {
            return CompletableFuture.completedFuture(List.of("loaded"));
        }

        @TieredCached(name = "lists")
        public Optional<List<String>> maybeList(String key) {
            return Optional.of(List.of("loaded"));
        }

        @TieredBatch(name = "lists")
        public Map<String, List<String>> lists(Set<String> keys) {
            return keys.stream().collect(Collectors.toMap(key -> key, key -> List.of("loaded")));
        }

        @TieredCached(name = "maps")
        public Map<String, String> map(String key) {
            return Map.of(key, "loaded");
        }

        @TieredCached(name = "arrays")
        public int[] array(String key) {
            return new int[1];
        }

        @TieredCached(name = "counts")
        public int count(String key) {
            return rows.read(key) == null ? 0 : 1;
        }
    }

    /** The release after {@link Catalog}, whose key has a second part. */
    @ApplicationScoped
    @CacheName("items")
    public static class Translated implements KeySource<Object[]> {
        @Inject
        Table table;

        @Override
        public void forEachKey(Consumer<? super Object[]> sink) {
            table.scan(id -> sink.accept(new Object[] {id, "en"}));
        }

        @TieredCached(name = "items")
        public String find(long id, String language) {
            return table.read(id);
        }
    }

    private CdiNode start(CdiNode.Builder builder) {
        CdiNode node = site.start(builder.set("tieredcache.default.bloom-expected-keys", 1000));
        for (String cache : node.bean(TieredCaches.class).names()) {
            soon().until(() -> statistics(node, cache).filterBytes() > 0);
        }
        return node;
    }

    @Test
    void aRefusedCallGetsWhatItsTypeHasForNothingAndAKeyTooLargeToCacheIsNotRefused() {
        Reviews reviews = start(site.node(Reviews.class)).bean(Reviews.class);

        assertThat(reviews.list("known")).containsExactly("loaded");
        assertThat(reviews.list(TOO_LONG)).containsExactly("loaded");
        reviews.list("unknown").add("a caller's own");
        assertThat(reviews.list("unknown")).isEmpty();
        assertThat(reviews.listLater("unknown").toCompletableFuture().join()).isEmpty();
        assertThat(reviews.maybeList("unknown")).isEmpty();
        assertThat(reviews.lists(Set.of("known", "unknown"))).containsOnlyKeys("known");
        assertThat(reviews.map("unknown")).isEmpty();
        assertThat(reviews.array("unknown")).isEmpty();

        // A primitive has no such value, so the method answers, and is cached.
        assertThat(List.of(reviews.count("unknown"), reviews.count("unknown"))).containsOnly(0);
        assertThat(site.rows.loads("unknown")).isOne();
    }

    @Test
    void aReleaseWithAnotherKeyBuildsItsOwnFilterAndTheTwoDoNotTakeTurns() {
        Catalog older = start(Catalog.node(site, table)).bean(Catalog.class);
        Translated newer = start(site.node(Translated.class).weld(table::addTo))
                .container()
                .select(Translated.class, Any.Literal.INSTANCE)
                .get();
        int scans = table.scans.get();

        // Each of the three filters looks at its header twice a second.
        long looks = site.redis.commandCount("strlen");
        soon().until(() -> site.redis.commandCount("strlen") >= looks + 6);

        assertThat(newer.find(1, "en")).isEqualTo(Table.row(1));
        assertThat(older.find(1)).isEqualTo(Table.row(1));
        assertThat(newer.find(-1, "en")).isNull();
        assertThat(older.find(-1)).isNull();
        assertThat(table.reads).hasValue(2);
        assertThat(table.scans).hasValue(scans);
    }

    @Test
    void aNewVersionAbandonsTheFilterToo() {
        start(Catalog.node(site, table)).close();
        table.insert(99);

        CdiNode next = start(Catalog.node(site, table).set("tieredcache.cache.items.version", "2"));

        assertThat(next.bean(Catalog.class).find(99)).isEqualTo(Table.row(99));
    }

    @Test
    void aFilterNeedsASourceAndBroadcasts() {
        CdiNode.Builder sourceless =
                site.node(Catalog.class).weld(table::addTo).set("tieredcache.cache.items.bloom-expected-keys", 10);
        CdiNode.Builder silent = Catalog.node(site, table)
                .set("tieredcache.cache.items.bloom-expected-keys", 10)
                .set("tieredcache.cache.items.consistency", "ttl");

        assertThatThrownBy(sourceless::start)
                .isInstanceOf(DeploymentException.class)
                .hasMessageContaining("@CacheName(\"items\") class Keys implements KeySource");
        assertThatThrownBy(silent::start)
                .isInstanceOf(DeploymentException.class)
                .hasMessageContaining("set consistency=broadcast");
    }
}
