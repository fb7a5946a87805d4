package io.tieredcache.bench.data;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A value that is mostly the JDK's own value types. */
public record Invoice(UUID id, Instant issued, Status status, List<Line> lines) {
    public enum Status {
        OPEN,
        PAID
    }

    public record Line(UUID article, LocalDate delivered, BigDecimal amount) {}

    static Invoice of(long id) {
        return new Invoice(
                new UUID(id, 0),
                Instant.ofEpochSecond(1_700_000_000 + id % 1_000_000),
                Status.PAID,
                IntStream.range(0, 10)
                        .mapToObj(line -> new Line(
                                new UUID(id, line),
                                LocalDate.of(2024, 5, 1 + line),
                                BigDecimal.valueOf(12_901 + 10 * line, 2)))
                        .collect(Collectors.toCollection(ArrayList::new)));
    }
}
