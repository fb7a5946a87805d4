package io.tieredcache.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import io.tieredcache.servers.driver.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual as a new user would. {@code scripts/test consumer} installs the library first. */
class ConsumerCheck {
    private static final Path TEMPLATE = Path.of("src/test/consumer");
    private static final String SETTINGS = "resources/META-INF/microprofile-config.properties";
    private static final String IMPORTS = """
            package shop;
            import io.tieredcache.*;
            import jakarta.enterprise.context.ApplicationScoped;
            import jakarta.transaction.Transactional;
            import java.util.Optional;
            """;

    @TempDir
    Path project;

    @Test
    void theManualsExamplesBuildPassTheirTestsAndCacheACall() throws Exception {
        try (RedisServer redis = RedisServer.start()) {
            writeProject(redis.uri());

            assertThat(build()).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");
            assertThat(redis.admin().keys("*"))
                    .as("what the unit tests left in Redis")
                    .isEmpty();
            assertThat(project.resolve("target/shop-1/WEB-INF/lib").toFile().list())
                    .hasSize(2)
                    .allMatch(jar -> jar.startsWith("tieredcache-"));

            try (ApplicationServer server =
                    ServerKind.LIBERTY.start(new ServerSetup().application(project.resolve("target/shop-1.war")))) {
                Node shop = new Node(server, "", "");
                assertThat(shop.get(server.url("/price"))).isEqualTo("price 100, reads 1");
                assertThat(shop.get(server.url("/price"))).isEqualTo("price 100, reads 1");
                assertThat(redis.admin().keys("*")).contains("shop:{products:1}");
                assertThat(shop.get(server.url("/price?set=80"))).isEqualTo("price 80, reads 2");
            }
        }
    }

    private void writeProject(String redisUri) throws IOException {
        try (Stream<Path> files = Files.walk(TEMPLATE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                write(TEMPLATE.relativize(file).toString(), Files.readString(file));
            }
        }
        String dependencies = example("README.md", "xml") + example("docs/testing.md", "xml");
        write(
                "pom.xml",
                fill(Files.readString(project.resolve("pom.xml")), "<!-- the manual's dependencies -->", dependencies));
        write("src/main/" + SETTINGS, fill(example("README.md", "properties"), "redis://localhost:6379", redisUri));
        String catalog =
                fill(example("README.md", "java"), "Catalog {", "Catalog { @jakarta.inject.Inject ProductTable table;");
        catalog = fill(catalog, "{ ... }", "{ return table.read(id); }");
        catalog = fill(catalog, "{ ... }", "{ table.write(new Product(id, price)); }");
        write("src/main/java/shop/Catalog.java", IMPORTS + catalog);
        write("src/test/" + SETTINGS, example("docs/testing.md", "properties"));
        write("src/test/java/shop/CatalogTest.java", "package shop;\n" + example("docs/testing.md", "java"));
    }

    /** Returns Maven's output. */
    private String build() throws IOException, InterruptedException {
        Path log = Path.of("target/consumer.log");
        Process maven = new ProcessBuilder(
                        "mvn",
                        "-B",
                        "--no-transfer-progress",
                        "-Dmaven.repo.local=" + given("consumer.repository"),
                        "package")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            maven.waitFor(15, TimeUnit.MINUTES);
        } finally {
            maven.destroyForcibly();
        }
        String output = Files.readString(log);
        assertThat(output).contains("BUILD SUCCESS");
        return output;
    }

    /** Returns a page's first code block in a language. */
    private static String example(String page, String language) throws IOException {
        Matcher block = Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of(given("consumer.manual"), page)));
        assertThat(block.find()).as("%s has a block of %s", page, language).isTrue();
        return block.group(1);
    }

    private static String fill(String text, String gap, String filling) {
        assertThat(text).contains(gap);
        return text.replaceFirst(Pattern.quote(gap), Matcher.quoteReplacement(filling));
    }

    private static String given(String property) {
        return Objects.requireNonNull(System.getProperty(property), "Run this through scripts/test consumer.");
    }

    private void write(String file, String text) throws IOException {
        Path path = project.resolve(file);
        Files.createDirectories(path.getParent());
        Files.writeString(path, text);
    }
}
