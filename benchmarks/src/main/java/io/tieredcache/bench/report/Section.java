package io.tieredcache.bench.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One suite's part of the manual page, between {@code <!-- suite -->} and {@code <!-- /suite -->}. */
public final class Section {
    private final Path page;
    private final String suite;
    private final Pattern markers;

    public Section(Path page, String suite) {
        this.page = page;
        this.suite = suite;
        markers = Pattern.compile("(?<=<!-- " + suite + " -->).*?(?=<!-- /" + suite + " -->)", Pattern.DOTALL);
    }

    public boolean exists() throws IOException {
        return Files.exists(page) && markers.matcher(Files.readString(page)).find();
    }

    /** Replaces the lines of the complete outcomes, the note on their origin, and the chart. */
    public void write(List<Row> allRows, List<Outcome> outcomes, String origin) throws IOException {
        String text = Files.readString(page);
        Matcher section = markers.matcher(text);
        if (!section.find()) {
            throw new IllegalStateException(page + " has lost the markers of " + suite);
        }
        Table table = new Table(section.group());
        outcomes.stream().filter(Outcome::isComplete).forEach(table::put);
        String image = "";
        Map<String, Double> ratios = table.ratios(allRows);
        if (!ratios.isEmpty()) {
            String chart = "benchmarks-" + suite + ".svg";
            Files.writeString(page.resolveSibling(chart), new Chart(ratios).svg());
            image = "![The ratios of the table below](" + chart + ")\n\n";
        }
        Files.writeString(
                page,
                text.substring(0, section.start()) + "\n\n" + origin + "\n\n" + image + table.markdown(allRows) + "\n"
                        + text.substring(section.end()));
    }
}
