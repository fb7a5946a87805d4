package io.tieredcache.demo.bench;

import java.util.Locale;

/** A Markdown table. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    /** Takes the headings, with {@code " | "} between them. */
    Table(String headings) {
        row("%s", headings);
        text.append("|---".repeat(headings.split("\\|", -1).length)).append("|\n");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    Table row(String cells, Object... values) {
        text.append("| ").append(String.format(Locale.ROOT, cells, values)).append(" |\n");
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
