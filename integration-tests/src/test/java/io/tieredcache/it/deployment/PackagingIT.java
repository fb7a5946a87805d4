package io.tieredcache.it.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.TieredCached;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The two jars that land in a user's WAR. */
class PackagingIT {
    private static final Path API = jarOf(TieredCached.class);
    private static final Path LIBRARY = jarOf(TieredCacheExtension.class);

    @Test
    void bothJarsAreNamedModules() {
        assertThat(ModuleFinder.of(API, LIBRARY).findAll())
                .extracting(module -> module.descriptor().name())
                .containsExactlyInAnyOrder("io.tieredcache", "io.tieredcache.impl");
    }

    @Test
    void noClassOrServiceCanClashWithAnApplicationsOwn() throws IOException {
        assertThat(filesOf(LIBRARY))
                .filteredOn(file -> file.endsWith(".class") || file.startsWith("META-INF/services/"))
                .filteredOn(file -> !file.matches("io/tieredcache/(impl|shaded)/.*"))
                .containsExactly("META-INF/services/jakarta.enterprise.inject.spi.Extension");
    }

    @Test
    void theNoticeNamesEachShadedLibraryAndItsLicenceIsInTheJar() throws IOException {
        List<String> files = filesOf(LIBRARY);
        String notice;
        try (ZipFile jar = new ZipFile(LIBRARY.toFile())) {
            notice = new String(
                    jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY")).readAllBytes(), UTF_8);
        }
        String shaded = "io\\.tieredcache\\.shaded\\.\\w+";

        assertThat(matches(shaded, notice))
                .isNotEmpty()
                .hasSameElementsAs(matches(shaded, files.toString().replace('/', '.')));
        assertThat(matches("[\\w-]*(LICENSE|NOTICE)", notice))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(files).contains("META-INF/" + name));
        assertThat(filesOf(API)).contains("META-INF/LICENSE");
    }

    @Test
    void theJarsAreNoLargerThanTheManualSays() throws IOException {
        List<String> stated =
                matches("(?<=adds under )[\\d.]+(?= MB)", Files.readString(Path.of("../docs/packaging.md")));

        assertThat(stated).hasSize(1);
        assertThat((Files.size(API) + Files.size(LIBRARY)) / 1e6).isLessThan(Double.parseDouble(stated.get(0)));
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private static List<String> filesOf(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
        }
    }

    private static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
