package io.tieredcache.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.bench.report.Jmh;
import io.tieredcache.bench.report.Machine;
import io.tieredcache.bench.report.Outcome;
import io.tieredcache.bench.report.Row;
import io.tieredcache.bench.report.Section;
import io.tieredcache.bench.report.Session;
import io.tieredcache.bench.report.Trial;
import io.tieredcache.bench.subject.Library;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs from the project's root. A missed target is a result; only a benchmark that fails makes the exit status 1. */
@Command(name = "scripts/bench")
public final class Main implements Callable<Integer> {
    private static final Path LOG = Path.of("benchmarks/target/bench/jmh.log");
    private static final Path PAGE = Path.of("docs/benchmarks.md");
    private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

    @Parameters(index = "0")
    Suite suite = Suite.PEERS;

    @Parameters(index = "1..*")
    List<String> jmhArguments = new ArrayList<>();

    @Option(names = "--row", split = ",")
    List<String> rowPatterns = new ArrayList<>();

    @Option(names = "--only", split = ",")
    List<String> libraryIds = new ArrayList<>();

    @Option(names = "--list")
    boolean list;

    @Option(names = "--write")
    boolean write;

    /** A mistake on the command line. */
    private static final class Misuse extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Misuse(String message) {
            super(message);
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, all) -> refuse(mistake))
                .execute(arguments));
    }

    private static int refuse(RuntimeException mistake) {
        System.err.println(mistake.getMessage() + "\nscripts/bench --help lists the options.");
        return CommandLine.ExitCode.USAGE;
    }

    @Override
    public Integer call() throws IOException {
        try {
            List<Row> rows = chosenRows();
            if (list) {
                rows.forEach(row -> OUT.printf("%-24s %s%n", row.id(), row.work()));
                return 0;
            }
            if (write && !libraryIds.isEmpty()) {
                throw new Misuse("--write needs whole rows, so it does not go with --only.");
            }
            if (write && !section().exists()) {
                throw new Misuse(
                        PAGE + " lacks the markers <!-- " + suite.id() + " --> and <!-- /" + suite.id() + " -->.");
            }
            return run(rows, chosenLibraries(rows), jmhOptions());
        } catch (Misuse mistake) {
            return refuse(mistake);
        }
    }

    private int run(List<Row> rows, List<Library> libraries, Options options) throws IOException {
        long start = System.nanoTime();
        try (PrintStream file = new PrintStream(Files.newOutputStream(LOG), true, UTF_8)) {
            // A profiler reports through JMH's output.
            boolean shown =
                    !options.getProfilers().isEmpty() || options.verbosity().hasValue();
            Session session = new Session(new Jmh(options, shown ? OUT : file), libraries::contains, OUT);
            List<Outcome> outcomes = rows.stream().map(session::run).toList();
            outcomes.forEach(outcome -> OUT.println(outcome.summary()));
            OUT.println("Took " + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s.");
            if (write && outcomes.stream().anyMatch(Outcome::isComplete)) {
                section().write(suite.rows(), outcomes, origin());
                OUT.println("Wrote " + PAGE + ".");
            }
            if (session.failures() > 0) {
                OUT.println(session.failures() + " failed." + (shown ? "" : " JMH's output is in " + LOG));
                return 1;
            }
            return 0;
        }
    }

    private Section section() {
        return new Section(PAGE, suite.id());
    }

    private String origin() throws IOException {
        String options = jmhArguments.isEmpty() ? "" : " -- " + String.join(" ", jmhArguments);
        return "Measured by `scripts/bench " + suite.id() + options + "` on " + Machine.describe() + ".";
    }

    private List<Row> chosenRows() {
        List<Row> all = suite.rows();
        Set<Row> chosen = new HashSet<>();
        for (String pattern : rowPatterns) {
            Pattern glob =
                    Pattern.compile(Pattern.quote(pattern.strip()).replace("*", "\\E.*\\Q"), Pattern.CASE_INSENSITIVE);
            List<Row> matches =
                    all.stream().filter(row -> glob.matcher(row.id()).matches()).toList();
            if (matches.isEmpty()) {
                throw new Misuse("No row is called \"" + pattern + "\". The rows of " + suite.id() + " are: "
                        + all.stream().map(Row::id).collect(Collectors.joining(", ")));
            }
            chosen.addAll(matches);
        }
        return chosen.isEmpty() ? all : all.stream().filter(chosen::contains).toList();
    }

    private List<Library> chosenLibraries(List<Row> rows) {
        List<Library> present = rows.stream()
                .flatMap(row -> row.trials().stream())
                .map(Trial::library)
                .distinct()
                .toList();
        if (libraryIds.isEmpty()) {
            return present;
        }
        return libraryIds.stream()
                .map(id -> present.stream()
                        .filter(library -> library.id().equalsIgnoreCase(id.strip()))
                        .findFirst()
                        .orElseThrow(() -> new Misuse("These rows have no \"" + id + "\". They have: "
                                + present.stream().map(Library::id).collect(Collectors.joining(", ")))))
                .toList();
    }

    private Options jmhOptions() {
        try {
            Options options = new CommandLineOptions(jmhArguments.toArray(String[]::new));
            if (!options.getIncludes().isEmpty()) {
                throw new Misuse(
                        "Choose rows with --row: " + String.join(" ", options.getIncludes()) + " is no option.");
            }
            return options;
        } catch (CommandLineOptionException e) {
            throw new Misuse("JMH refuses its options: " + e.getMessage());
        }
    }
}
