package io.tieredcache.bench.report;

import io.tieredcache.bench.subject.Library;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A Markdown table of outcomes. It is also their only store: a line is known by the row's id, in its first cell. */
final class Table {
    private static final String HEADER = """
            | Row | TieredCache | Peers, fastest first | Floor | Ratio | Target |
            |---|---|---|---|---|---|
            """;
    private static final Pattern LINE = Pattern.compile("^\\| `([^`]+)`.*", Pattern.MULTILINE);
    private static final Pattern RATIO = Pattern.compile("\\| ([0-9.]+)× \\|");

    private final Map<String, String> lines = new HashMap<>();

    Table(String markdown) {
        LINE.matcher(markdown).results().forEach(line -> lines.put(line.group(1), line.group()));
    }

    void put(Outcome outcome) {
        Row row = outcome.row();
        Trial floor = row.floor();
        List<String> cells = List.of(
                "`" + row.id() + "`<br>" + row.work(),
                outcome.describe(row.ours()),
                outcome.rankedPeers().stream()
                        .map(peer -> row.nameOf(peer) + ": " + outcome.describe(peer))
                        .collect(Collectors.joining("<br>")),
                floor == null
                        ? ""
                        : (floor.library() == Library.FLOOR ? "" : row.nameOf(floor) + ": ") + outcome.describe(floor),
                outcome.describeRatio(),
                String.join("<br>", outcome.verdicts()).replace(": missed", ": **missed**"));
        lines.put(row.id(), "| " + String.join(" | ", cells) + " |");
    }

    /** Leaves out the lines of rows that no longer exist. */
    String markdown(List<Row> rows) {
        return rows.stream()
                .map(row -> lines.get(row.id()))
                .filter(Objects::nonNull)
                .collect(Collectors.joining("\n", HEADER, "\n"));
    }

    /** Returns the ratios by row id, in the order of the rows. */
    Map<String, Double> ratios(List<Row> rows) {
        Map<String, Double> ratios = new LinkedHashMap<>();
        for (Row row : rows) {
            Matcher ratio = RATIO.matcher(lines.getOrDefault(row.id(), ""));
            if (ratio.find()) {
                ratios.put(row.id(), Double.valueOf(ratio.group(1)));
            }
        }
        return ratios;
    }
}
