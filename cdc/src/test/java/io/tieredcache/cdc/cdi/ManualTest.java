package io.tieredcache.cdc.cdi;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManualTest {

    @Test
    void theTableHasEachOptionWithItsDefault() throws IOException {
        String section = Files.readString(Path.of("../docs/cdc.md"))
                .split("## Options", -1)[1]
                .split("\n## ", -1)[0];
        assertThat(section.lines()
                        .filter(line -> line.startsWith("| `"))
                        .map(line -> line.replace("`", "").split(" ?\\| ?", -1))
                        .map(cells -> List.of(CdcOptions.PREFIX + cells[1], cells[2])))
                .containsExactlyInAnyOrderElementsOf(CdcOptions.all().stream()
                        .map(option -> List.of(option.name(), requireNonNullElse(option.builtIn(), "none")))
                        .toList());
    }
}
