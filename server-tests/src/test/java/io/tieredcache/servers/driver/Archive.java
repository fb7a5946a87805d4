package io.tieredcache.servers.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.servers.runner.Runner;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A WAR, EAR or jar, put together from this module's classes and the files under {@code src/test/archives}. */
public final class Archive {
    private static final Path CLASSES = Path.of("target/test-classes");

    private final String name;
    private final Map<String, byte[]> entries = new TreeMap<>();

    /** The name ends in {@code .war}, {@code .ear} or {@code .jar}. */
    public Archive(String name) {
        this.name = name;
    }

    /** Returns a WAR that {@link Node#call} can reach, with the library as Maven resolves it for a user. */
    public static Archive war(String name) {
        return new Archive(name + ".war").classesBeside(Runner.class).jars(library());
    }

    public static List<Path> library() {
        return Arrays.stream(new String(read(Path.of("target/library.txt")), UTF_8).split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    public static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Adds the class's package and those below it. */
    public Archive classesBeside(Class<?> member) {
        String directory = member.getPackageName().replace('.', '/') + "/";
        return tree(CLASSES.resolve(directory), classRoot() + directory);
    }

    /** Adds what {@code src/test/archives/<directory>} holds. */
    public Archive files(String directory) {
        return tree(Path.of("src/test/archives", directory), "");
    }

    public Archive settings(String... lines) {
        entries.put(
                classRoot() + "META-INF/microprofile-config.properties",
                String.join("\n", lines).getBytes(UTF_8));
        return this;
    }

    /** Each jar replaces any other version of itself, as an application's own dependency does in Maven. */
    public Archive jars(List<Path> jars) {
        String directory = name.endsWith(".war") ? "WEB-INF/lib/" : "lib/";
        for (Path jar : jars) {
            String artifact = withoutVersion(directory + jar.getFileName());
            entries.keySet().removeIf(entry -> withoutVersion(entry).equals(artifact));
            file(directory, jar);
        }
        return this;
    }

    public Archive module(Archive module) {
        return file("", module.write());
    }

    public Path write() {
        Path file = Path.of("target/archives", name);
        try {
            Files.createDirectories(file.getParent());
            Files.deleteIfExists(file);
            try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
                for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                    Path path = zip.getPath("/", entry.getKey());
                    Files.createDirectories(path.getParent());
                    Files.write(path, entry.getValue());
                }
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String withoutVersion(String jar) {
        return jar.replaceFirst("-\\d.*", "");
    }

    private String classRoot() {
        return name.endsWith(".war") ? "WEB-INF/classes/" : "";
    }

    private Archive file(String prefix, Path file) {
        entries.put(prefix + file.getFileName(), read(file));
        return this;
    }

    private Archive tree(Path root, String prefix) {
        try (Stream<Path> files = Files.walk(root)) {
            files.filter(Files::isRegularFile).forEach(file -> entries.put(prefix + root.relativize(file), read(file)));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
