package io.tieredcache.it.core;

import static io.tieredcache.it.support.Site.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.impl.cdi.TieredCacheExtension;
import io.tieredcache.it.support.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jboss.weld.environment.se.Weld;

/** A node in a JVM of its own, configured by its environment. It reads one key of the cache "plain", prints it and exits. */
final class ChildNode implements AutoCloseable {
    private final Process process;
    private final Path output;

    /** The load waits for {@link #finishLoad()}. */
    ChildNode(Path folder, Map<String, String> environment, String key) throws IOException {
        output = Files.createTempFile(folder, "node", ".log");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ChildNode.class.getName(),
                        key)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().putAll(environment);
        process = command.start();
    }

    public static void main(String[] arguments) {
        Rows rows = new Rows();
        rows.onRead(arguments[0], () -> {
            System.out.println("LOADING");
            System.in.readAllBytes();
            return "from the child";
        });
        Weld weld = new Weld().disableDiscovery().addBeanClasses(Shelf.class).addExtension(new TieredCacheExtension());
        rows.addTo(weld);
        try (var container = weld.initialize()) {
            System.out.println("GOT " + container.select(Shelf.class).get().plain(arguments[0]));
        }
    }

    void awaitLoad() throws IOException {
        soon().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive() || output().contains("LOADING"));
        assertThat(output()).contains("LOADING");
    }

    void finishLoad() throws IOException {
        process.getOutputStream().close();
    }

    /** Returns all that it printed. */
    String awaitExit() throws IOException {
        soon().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive());
        return output();
    }

    private String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
