package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCache;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Releases of one application side by side, as in a rolling update. */
@TestInstance(PER_CLASS)
class ReleasesIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private Release old;
    private Release twin;
    private Release widened;

    /** A node whose class {@code Product} is compiled for it alone. */
    private final class Release {
        final Class<Object> product;
        final TieredCache<String, Object> cache;

        @SuppressWarnings("unchecked")
        Release(Path folder, String source) throws Exception {
            Path classes = Files.createTempDirectory(folder, "release");
            Path file = Files.writeString(classes.resolve("Product.java"), source);
            assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                    .isZero();
            product = (Class<Object>)
                    new URLClassLoader(new URL[] {classes.toUri().toURL()}).loadClass("Product");
            cache = site.start(Shelf.class).bean(TieredCaches.class).cache("products", String.class, product);
        }

        String read(String key) {
            return String.valueOf(cache.get(key, this::load));
        }

        Object load(String key) {
            try {
                return product.getConstructor(String.class).newInstance(rows.read(key));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    @BeforeAll
    void deploy(@TempDir Path folder) throws Exception {
        String source = "public record Product(String name) {}";
        old = new Release(folder, source);
        twin = new Release(folder, source);
        widened = new Release(
                folder,
                "public record Product(String name, int stock) { public Product(String name) { this(name, 5); } }");
    }

    @Test
    void releasesWithTheSameFieldsShareEntries() {
        String key = rows.add("v1");

        assertThat(List.of(old.read(key), twin.read(key))).containsOnly("Product[name=v1]");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void anAddedFieldMakesAMissAndNeitherReleaseOverwritesTheOther() {
        String key = rows.add("v1");
        old.read(key);

        assertThat(widened.read(key)).isEqualTo("Product[name=v1, stock=5]");
        assertThat(twin.read(key)).isEqualTo("Product[name=v1]");
        assertThat(rows.loads(key)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"old,evict", "old,clear", "old,put", "widened,evict", "widened,clear", "widened,put"})
    void eithersWriteReachesBoth(String writer, String action) {
        String key = rows.add("v1");
        old.read(key);
        widened.read(key);
        Release writing = writer.equals("old") ? old : widened;

        rows.put(key, "v2");
        switch (action) {
            case "evict" -> writing.cache.evict(key);
            case "clear" -> writing.cache.clear();
            default -> writing.cache.put(key, writing.load(key));
        }

        soon().until(() ->
                old.read(key).equals("Product[name=v2]") && widened.read(key).equals("Product[name=v2, stock=5]"));
    }

    @Test
    void aReleaseWithFewerShardsEvictsThoseOfAnother() {
        Shelf few = site.start(Shelf.class).bean(Shelf.class);
        Shelf many = site.start(site.node(Shelf.class)
                        .set("tieredcache.cache.sharded.shards", 12)
                        .set("tieredcache.cache.sharded.local-enabled", false))
                .bean(Shelf.class);
        String key = rows.add("v1");
        soon().until(() ->
                many.sharded(key).equals("v1") && site.copies("sharded", key).size() == 13);

        few.writeSharded(key, "v2");

        assertThat(site.copies("sharded", key)).isEmpty();
    }

    @Test
    void anotherNamespaceSharesNeitherEntriesNorEvictions() {
        CdiNode shop = site.start(Shelf.class);
        Shelf blog = site.start(site.node(Shelf.class).set("tieredcache.namespace", "blog"))
                .bean(Shelf.class);
        String key = rows.add("of the shop");
        shop.bean(Shelf.class).plain(key);
        rows.put(key, "of the blog");

        assertThat(blog.plain(key)).isEqualTo("of the blog");
        blog.writePlain(key, "changed");

        assertThat(site.copies("plain", key)).hasSize(1);
        assertThat(shop.bean(Shelf.class).plain(key)).isEqualTo("of the shop");
    }
}
