package io.tieredcache.bench.measure;

import io.tieredcache.bench.data.Database;
import io.tieredcache.bench.subject.Loader;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.springframework.util.FileSystemUtils;

/** Compiles an application of 50 beans, each with 20 cached methods and a record type of its own. */
final class GeneratedBeans implements AutoCloseable {
    private static final int BEANS = 50;
    private static final int METHODS_EACH = 20;
    static final int METHODS = BEANS * METHODS_EACH;

    private static final String BEAN = """
            package generated;

            @jakarta.enterprise.context.ApplicationScoped
            public class %s extends io.tieredcache.bench.subject.Loader {
                public record Item(long id, String name, io.tieredcache.bench.data.Product product) {}
                %s
            }
            """;
    private static final String METHOD = """
            @%s
            public Item find%d(long id) {
                return new Item(id, "item", (io.tieredcache.bench.data.Product) database().load(id));
            }
            """;

    private final Path directory = Files.createTempDirectory("tieredcache-beans-");
    private final URLClassLoader loader =
            new URLClassLoader(new URL[] {directory.toUri().toURL()});
    private final List<Class<?>> classes = new ArrayList<>();

    /** In the annotation, {@code %s} stands for the name of the method's cache. */
    GeneratedBeans(String annotation) throws IOException, ClassNotFoundException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-parameters", "-d", directory.toString()));
        for (int bean = 0; bean < BEANS; bean++) {
            StringBuilder methods = new StringBuilder();
            for (int method = 0; method < METHODS_EACH; method++) {
                methods.append(METHOD.formatted(annotation.replace("%s", "cache-" + bean + "-" + method), method));
            }
            Path source = directory.resolve("Bean" + bean + ".java");
            arguments.add(Files.writeString(source, BEAN.formatted("Bean" + bean, methods))
                    .toString());
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new));
        Stage.check(status == 0, "The generated beans do not compile");
        for (int bean = 0; bean < BEANS; bean++) {
            classes.add(loader.loadClass("generated.Bean" + bean));
        }
    }

    ClassLoader loader() {
        return loader;
    }

    List<Class<?>> classes() {
        return classes;
    }

    /** Calls each method, of instances in the order of {@link #classes()}, with a key of its own. */
    void callAll(List<Object> instances, Database database) throws ReflectiveOperationException {
        for (int bean = 0; bean < BEANS; bean++) {
            Object instance = instances.get(bean);
            ((Loader) instance).use(database);
            for (long method = 0; method < METHODS_EACH; method++) {
                classes.get(bean).getMethod("find" + method, long.class).invoke(instance, method);
            }
        }
    }

    @Override
    public void close() throws IOException {
        loader.close();
        FileSystemUtils.deleteRecursively(directory);
    }
}
