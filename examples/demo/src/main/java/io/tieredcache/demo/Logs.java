package io.tieredcache.demo;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Looks for warnings and errors that the nodes have logged since they started, or since the last look. */
final class Logs {
    private static final Pattern LIBERTY = Pattern.compile("^\\[[^]]+] \\p{XDigit}{8} \\S+ +[WE] ");
    private static final Pattern OTHERS = Pattern.compile("^[-\\d :.,]+ (WARN|WARNING|ERROR|SEVERE) ");

    private final Site site;
    private final Transcript transcript;
    private final Map<Node, Integer> read = new HashMap<>();

    Logs(Site site, Transcript transcript) {
        this.site = site;
        this.transcript = transcript;
        site.nodes().forEach(node -> read.put(node, node.server().log().length()));
    }

    /** Checks that there are none, but for those with one of these texts. */
    void review(String... expected) {
        for (Node node : site.nodes()) {
            String log = node.server().log();
            List<String> complaints = log.substring(read.getOrDefault(node, 0))
                    .lines()
                    .filter(LIBERTY.asPredicate().or(OTHERS.asPredicate()))
                    .filter(line -> List.of(expected).stream().noneMatch(line::contains))
                    .toList();
            read.put(node, log.length());
            complaints.stream().limit(10).forEach(System.out::println);
            transcript.expect("unexpected warnings and errors on node " + node, 0, complaints.size());
        }
    }
}
