package io.tieredcache.impl.observe;

import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheStatistics;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual's tables against the list of figures, and that list against the statistics. */
class MetricsManualTest {
    private final List<Figure<?>> figures = Stream.<Figure<?>>concat(
                    Figure.ofEachCache().stream(), Figure.ofRedis().stream())
            .toList();

    @Test
    void theManualHasEachMetricWithItsKind() throws IOException {
        assertThat(rows("tieredcache\\..*").map(cells -> cells.get(0) + " " + cells.get(1)))
                .containsExactlyInAnyOrderElementsOf(figures.stream()
                        .map(figure -> figure.name() + (figure.counts() ? " counter" : " gauge"))
                        .distinct()
                        .toList());
    }

    @Test
    void theManualHasEachOutcomeAndCause() throws IOException {
        assertThat(rows("\\w+=\\w+").map(cells -> cells.get(0)))
                .containsExactlyInAnyOrderElementsOf(figures.stream()
                        .flatMap(figure -> figure.tags().entrySet().stream())
                        .map(Map.Entry::toString)
                        .toList());
    }

    @Test
    void eachStatisticIsPublishedOnce() throws ReflectiveOperationException {
        Class<?>[] types = Arrays.stream(CacheStatistics.class.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class[]::new);
        Object[] positions = IntStream.range(0, types.length)
                .mapToObj(i -> types[i] == Duration.class ? Duration.of(i, ChronoUnit.MICROS) : (Object) (long) i)
                .toArray();
        CacheStatistics statistics = CacheStatistics.class.getConstructor(types).newInstance(positions);

        assertThat(Figure.ofEachCache().stream()
                        .map(figure -> (int) figure.value().applyAsLong(statistics)))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, types.length).boxed().toList());
    }

    private static Stream<List<String>> rows(String firstCell) throws IOException {
        return Files.readAllLines(Path.of("../docs/metrics.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> Arrays.stream(line.split("\\|", -1))
                        .skip(1)
                        .map(cell -> cell.replace("`", "").strip())
                        .toList())
                .filter(cells -> cells.get(0).matches(firstCell));
    }
}
