package io.tieredcache.servers;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.fixtures.Jdk;
import io.tieredcache.servers.driver.Archive;
import io.tieredcache.servers.driver.SharedSite;
import io.tieredcache.servers.driver.Site;
import io.tieredcache.servers.se.VirtualThreads;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedSite.class)
class WeldSeIT {
    /** What Weld SE, SmallRye Config and the application's assertions need: no JTA, JPA or other MicroProfile API. */
    private static final Pattern NEEDED =
            Pattern.compile("test-classes|(weld-|jboss-(logging|classfilewriter)|smallrye-co|microprofile-config|asm-"
                    + "|jakarta\\.(enterprise|inject|interceptor|annotation|el)|assertj|awaitility|hamcrest).*");

    @Test
    void virtualThreadsShareLoadsOnJava25(Site site) throws Exception {
        assertThat(run(site, "weld-se", jar -> true)).contains("Passed on Java");
        assertThat(site.redis().admin().keys("se:*_backup")).hasSize(20);
    }

    /** Weld skips an extension that it can't load, and the application would then run without its evictions. */
    @Test
    void aMissingMicroProfileConfigFailsTheDeploymentWithItsMend(Site site) throws Exception {
        assertThat(run(site, "weld-se-without-config", jar -> !jar.contains("config")))
                .contains("DeploymentException", "TieredCache needs MicroProfile Config", "mpConfig")
                .doesNotContain("Ignoring portable extension");
    }

    /** Returns the output of a JVM that has the library and the chosen jars. */
    private static String run(Site site, String name, Predicate<String> chosen) throws Exception {
        String classPath = Stream.concat(
                        Archive.library().stream(),
                        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(Path::of)
                                .filter(entry -> NEEDED.asMatchPredicate()
                                        .and(chosen)
                                        .test(entry.getFileName().toString())))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Path output = Path.of("target", name + ".log");
        Process process = new ProcessBuilder(
                        Jdk.atLeast(25).java().toString(),
                        "-Djdk.virtualThreadScheduler.parallelism=1",
                        "-Djdk.virtualThreadScheduler.maxPoolSize=1",
                        "-Dtieredcache.redis.uri=" + site.redis().uri(),
                        "-Dtieredcache.redis.timeout=20s",
                        "-Dtieredcache.namespace=se",
                        "-Dtieredcache.default.second-evict-delay=0",
                        "-cp",
                        classPath,
                        VirtualThreads.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean ended = process.waitFor(2, TimeUnit.MINUTES);

            String log = Files.readString(output);
            assertThat(ended).as("the JVM exits by itself, after:%n%s", log).isTrue();
            return log;
        } finally {
            process.destroyForcibly();
        }
    }
}
