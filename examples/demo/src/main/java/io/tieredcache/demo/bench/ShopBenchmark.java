package io.tieredcache.demo.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Takes {@code --quick} or {@code --write}. A full run exits with 1 if it misses a target. */
public final class ShopBenchmark {
    private final long start = System.nanoTime();

    private ShopBenchmark() {}

    public static void main(String[] arguments) throws SQLException, IOException {
        boolean quick = List.of(arguments).contains("--quick");
        Report report = new ShopBenchmark().measure(quick);
        List<Page> pages = List.of(report.walkThrough(), report.sizing(), report.benchmark());
        pages.forEach(Page::print);
        System.out.println();
        if (List.of(arguments).contains("--write")) {
            for (Page page : pages) {
                page.write();
            }
        }
        if (quick) {
            System.out.println("A quick run only tries the steps out. Its times mean nothing.");
        }
        System.exit(quick || report.targets().stream().allMatch(Report.Target::met) ? 0 : 1);
    }

    private Report measure(boolean quick) throws SQLException, IOException {
        announce("Starting MariaDB, Redis and two Open Liberty nodes");
        Lab lab = new Lab(quick);
        announce("Preloading the descriptions");
        Preload preload = Preload.measure(lab);
        announce("Warming up");
        Throughput.warmUp(lab);
        Sizes sizes = Sizes.measure(lab.site);
        announce("Both tiers, Redis only, no cache");
        Throughput throughput = Throughput.measure(lab);
        announce("Broadcasts");
        Broadcasts broadcasts = Broadcasts.measure(lab.site);
        announce("Floods of unknown ids");
        Floods floods = Floods.measure(lab);
        announce("A hot key");
        HotKeyExpiry expiring = HotKeyExpiry.measure(lab, HotKeyExpiry.SHORT_LIFE);
        HotKeyExpiry refreshed = HotKeyExpiry.measure(lab, HotKeyExpiry.REFRESHED);
        announce("A cold cache");
        ColdStart unlimited = ColdStart.measure(lab, Map.of());
        ColdStart limited = ColdStart.measure(lab, ColdStart.LIMITED);
        announce("Done");
        return new Report(
                machine(lab), preload, throughput, sizes, broadcasts, floods, expiring, refreshed, unlimited, limited);
    }

    private void announce(String step) {
        System.out.println("  " + (System.nanoTime() - start) / 1_000_000_000 + " s: " + step);
    }

    private static String machine(Lab lab) throws IOException {
        Path processors = Path.of("/proc/cpuinfo");
        String processor = (Files.exists(processors) ? Files.readString(processors) : "")
                .lines()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        String redis = lab.site.redis().admin().info("server").replaceFirst("(?s).*redis_version:(\\S+).*", "$1");
        return "Measured by `scripts/bench shop` on " + Runtime.getRuntime().availableProcessors() + " cores ("
                + processor + "), with Java " + Runtime.version().feature() + ", Open Liberty, Redis " + redis + " and "
                + lab.database + ".";
    }
}
