package io.tieredcache.demo;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Looks for warnings and errors that the nodes have logged since they started, or since the last look. */
final class Logs {
    private static final Pattern LIBERTY = Pattern.compile("^\\[[^]]+] \\p{XDigit}{8} \\S+ +[WE] ");
    private static final Pattern OTHERS = Pattern.compile("^[-\\d :.,]+ (WARN|WARNING|ERROR|SEVERE) ");
    /** Payara 7 says this of its own two spellings of the root path. */
    private static final String ROOT_PATH = "Context path from ServletContext:  differs from path from bundle: /";

    private final Site site;
    private final Transcript transcript;
    private final Map<Node, Integer> read = new HashMap<>();

    Logs(Site site, Transcript transcript) {
        this.site = site;
        this.transcript = transcript;
        site.nodes().forEach(node -> read.put(node, node.server().log().length()));
    }

    void expectNone() {
        for (Node node : site.nodes()) {
            expectNone(node, "warnings and errors on node " + node, complaints(node));
        }
    }

    /** Checks that each node has warned with this text, and of nothing else. */
    void expectOnly(String text) {
        for (Node node : site.nodes()) {
            List<String> others = new ArrayList<>(complaints(node));
            transcript.verify(others.removeIf(line -> line.contains(text)), "node " + node + " has warned of " + text);
            expectNone(node, "other warnings and errors on node " + node, others);
        }
    }

    private void expectNone(Node node, String what, List<String> complaints) {
        String log = node.server().log();
        // With the lines that follow, which hold the cause: the log is removed on exit.
        complaints.stream()
                .limit(3)
                .flatMap(line -> log.substring(log.indexOf(line)).lines().limit(25))
                .forEach(System.out::println);
        transcript.expect(what, 0, complaints.size());
    }

    private List<String> complaints(Node node) {
        String log = node.server().log();
        String unread = log.substring(read.getOrDefault(node, 0));
        read.put(node, log.length());
        return unread.lines()
                .filter(LIBERTY.asPredicate().or(OTHERS.asPredicate()))
                .filter(line -> !line.endsWith(ROOT_PATH))
                .toList();
    }
}
