package io.tieredcache.it.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Log;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What deploys, but is said in the log. */
@TestInstance(PER_CLASS)
class WarningsIT {
    private static final String ECLIPSELINK = "<provider>org.eclipse.persistence.jpa.PersistenceProvider</provider>";
    private static final String HIBERNATE = "<provider>org.hibernate.jpa.HibernatePersistenceProvider</provider>";

    @AutoClose
    private final Site site = new Site();

    @ApplicationScoped
    public static class Catalog {
        @TieredCached(name = "products")
        public String find(long id) {
            return "product " + id;
        }
    }

    @ApplicationScoped
    @TieredCached
    public static class Prices {
        public int gross(long id) {
            return 2;
        }

        public int net(long id) {
            return 1;
        }

        public void reset() {}
    }

    public static class NotABean {
        NotABean(String uninjectable) {}

        @TieredCached
        public String find(long id) {
            return "";
        }
    }

    private static Log deploy(CdiNode.Builder builder) {
        try (Log log = Log.capture();
                CdiNode node = builder.start()) {
            assertThat(node.bean(Catalog.class).find(1)).isEqualTo("product 1");
            return log;
        }
    }

    @Test
    void aSoundApplicationGetsNoWarning() {
        assertThat(deploy(site.node(Catalog.class, Prices.class).set("tieredcache.cache.products.ttl", "1m"))
                        .warnings())
                .isEmpty();
    }

    @Test
    void aSettingForAnUnknownCacheGetsAWarningWithTheNearestName() {
        assertThat(deploy(site.node(Catalog.class).set("tieredcache.cache.prodcuts.ttl", "1m"))
                        .warnings())
                .singleElement()
                .asString()
                .contains("tieredcache.cache.prodcuts.ttl", "tieredcache.cache.products.ttl");
    }

    @Test
    void theLogListsTheMethodsThatAClassAnnotationCovers() {
        assertThat(deploy(site.node(Catalog.class, Prices.class)).lines())
                .anySatisfy(line -> assertThat(line).contains(Prices.class.getName(), "[gross, net]"));
    }

    @Test
    void anAnnotatedClassThatIsNoBeanGetsAWarning() {
        assertThat(deploy(site.node(Catalog.class, NotABean.class)).warnings())
                .singleElement()
                .asString()
                .contains(NotABean.class.getName(), "not a CDI bean");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ECLIPSELINK,
                ECLIPSELINK + "<shared-cache-mode>UNSPECIFIED</shared-cache-mode>",
                HIBERNATE + "<shared-cache-mode>ENABLE_SELECTIVE</shared-cache-mode>"
            })
    void aJpaSharedCacheGetsAWarningWithTheSetting(String unit, @TempDir Path folder) throws IOException {
        assertThat(warningsWithUnit(unit, folder))
                .singleElement()
                .asString()
                .contains("unit orders", "<shared-cache-mode>NONE</shared-cache-mode>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HIBERNATE,
                ECLIPSELINK + "<shared-cache-mode>\r\n NONE\r\n</shared-cache-mode>",
                ECLIPSELINK
                        + "<properties><property name='eclipselink.cache.shared.default' value='False'/></properties>"
            })
    void aUnitWithoutASharedCacheGetsNone(String unit, @TempDir Path folder) throws IOException {
        assertThat(warningsWithUnit(unit, folder)).isEmpty();
    }

    private List<String> warningsWithUnit(String unit, Path folder) throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("META-INF")).resolve("persistence.xml"), """
                <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
                  <persistence-unit name="orders">%s</persistence-unit>
                </persistence>
                """.formatted(unit));
        Thread thread = Thread.currentThread();
        ClassLoader original = thread.getContextClassLoader();
        try (URLClassLoader application =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, original)) {
            thread.setContextClassLoader(application);
            return deploy(site.node(Catalog.class)).warnings("unit orders");
        } finally {
            thread.setContextClassLoader(original);
        }
    }
}
