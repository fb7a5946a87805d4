package io.tieredcache.impl.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import javax.tools.ToolProvider;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles several releases of one application, each with a class loader of its own. */
class ReleasesTest {
    private static final String SOURCE = """
            public class Product implements java.util.function.Supplier<Product> {
                java.util.List<Sku> skus = new java.util.ArrayList<>();
                Offer offer = new Discount();
                Product self = this;
                public Product get() { return this; }
            }
            class Sku { long price; String code; }
            interface Offer {}
            class Discount implements Offer { int percent; }
            """;

    @TempDir
    Path folder;

    private record Release(Trips<Object> trips, Object product, URLClassLoader loader) {}

    @SuppressWarnings("unchecked")
    private Release release(String source) throws Exception {
        Path classes = Files.createTempDirectory(folder, "release");
        Path file = Files.writeString(classes.resolve("Product.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString()))
                .isZero();
        URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
        Class<Object> type = (Class<Object>) loader.loadClass("Product");
        return new Release(Trips.of(type, loader), type.getConstructor().newInstance(), loader);
    }

    private String shapeOf(String source) throws Exception {
        return release(source).trips.here.shape();
    }

    @Test
    void theShapeIgnoresFieldOrderMethodsAndStatics() throws Exception {
        assertThat(shapeOf(SOURCE.replace(
                        "long price; String code;", "String code; static int n; long price; void m() {}")))
                .isEqualTo(shapeOf(SOURCE))
                .isEqualTo("81EszkpVgNLo");
    }

    @ParameterizedTest
    @CsvSource({"long price; int stock;", "''", "long cost;", "int price;", "Long price;"})
    void theShapeChangesWithAnyReachableField(String changed) throws Exception {
        assertThat(shapeOf(SOURCE.replace("long price;", changed))).isNotEqualTo(shapeOf(SOURCE));
    }

    @Test
    void anotherReleasesSubclassIsAMiss() throws Exception {
        Release old = release(SOURCE);
        byte[] bytes = old.trips.bytes(old.product);
        Release retyped = release(SOURCE.replace("int percent;", "long percent;"));
        assertThat(release(SOURCE).trips.decode(bytes).value().getClass().getName())
                .isEqualTo("Product");
        assertThat(retyped.trips.here.shape()).isEqualTo(old.trips.here.shape());
        assertThatThrownBy(() -> retyped.trips.decode(bytes))
                .isInstanceOf(DamagedValueException.class)
                .hasMessageContaining("other fields");
    }

    @Test
    void aDiscardedModelDoesNotKeepTheApplicationsLoader() throws Exception {
        WeakReference<ClassLoader> loader = useAndDiscard();
        Awaitility.await().untilAsserted(() -> {
            System.gc();
            assertThat(loader.get()).isNull();
        });
    }

    private WeakReference<ClassLoader> useAndDiscard() throws Exception {
        Release release = release(SOURCE);
        for (int i = 0; i < 200; i++) {
            assertThat(release.trips.hits(release.product)).allMatch(hit -> hit instanceof Supplier);
        }
        release.loader.close();
        return new WeakReference<>(release.loader);
    }
}
