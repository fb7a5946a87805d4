package io.tieredcache.demo.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** The measured parts of a page of the manual. Each stands between {@code <!-- name -->} and {@code <!-- /name -->}. */
final class Page {
    private final Path file;
    private final Map<String, String> parts = new LinkedHashMap<>();

    Page(String name) {
        file = Path.of("docs", name);
    }

    Page part(String name, Object text) {
        parts.put(name, text.toString().strip());
        return this;
    }

    void print() {
        System.out.println("\n== " + file);
        parts.forEach((name, text) -> System.out.println("\n" + name + ":\n" + text));
    }

    void write() throws IOException {
        String page = Files.readString(file);
        for (Map.Entry<String, String> part : parts.entrySet()) {
            String opening = "<!-- " + part.getKey() + " -->";
            int start = page.indexOf(opening);
            int end = page.indexOf("<!-- /" + part.getKey() + " -->");
            if (start < 0 || end < start) {
                throw new IllegalStateException(file + " lacks the pair of markers " + opening);
            }
            page = page.substring(0, start) + opening + "\n\n" + part.getValue() + "\n\n" + page.substring(end);
        }
        Files.writeString(file, page);
        System.out.println("Wrote " + file);
    }
}
