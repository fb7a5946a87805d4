package io.tieredcache.impl.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.TieredCached;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the manual's tables against the options in the code. */
class ManualTest {

    @Test
    void theCacheTableHasEachOptionWithItsDefaultAndWhetherItIsLive() throws IOException {
        assertThat(rows(false, 3))
                .containsExactlyInAnyOrderElementsOf(CacheOptions.all().stream()
                        .map(option -> List.of(
                                option.name(),
                                defaultOf(option),
                                CacheOptions.switchable().contains(option) ? "yes" : ""))
                        .toList());
    }

    @Test
    void theApplicationTableHasEachOptionWithItsDefault() throws IOException {
        assertThat(rows(true, 2))
                .containsExactlyInAnyOrderElementsOf(GlobalOptions.all().stream()
                        .map(option -> List.of(option.name(), defaultOf(option)))
                        .toList());
    }

    @Test
    void eachMemberOfTheAnnotationIsRead() {
        assertThat(CacheOptions.all().stream().map(Option::memberName))
                .containsAll(Arrays.stream(TieredCached.class.getDeclaredMethods())
                        .map(Method::getName)
                        .filter(name ->
                                !Set.of("name", "key", "condition", "fallback").contains(name))
                        .toList());
    }

    private static String defaultOf(Option<?> option) {
        return option.builtIn() == null ? "none" : option.builtIn();
    }

    private static List<List<String>> rows(boolean global, int columns) throws IOException {
        return Files.readAllLines(Path.of("../docs/options.md")).stream()
                .filter(line -> line.startsWith("| `") && line.startsWith("| `tieredcache.") == global)
                .map(line -> Arrays.stream(line.split("\\|", -1))
                        .skip(1)
                        .limit(columns)
                        .map(cell -> cell.replace("`", "").strip())
                        .toList())
                .toList();
    }
}
