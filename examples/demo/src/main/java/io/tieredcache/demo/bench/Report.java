package io.tieredcache.demo.bench;

import io.tieredcache.demo.bench.Throughput.Mode;
import io.tieredcache.demo.site.ShopDatabase;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** All figures of one run, as the pages of the manual show them. */
record Report(
        String machine,
        Preload preload,
        Throughput throughput,
        Sizes sizes,
        Broadcasts broadcasts,
        Floods floods,
        HotKeyExpiry expiring,
        HotKeyExpiry refreshed,
        ColdStart unlimited,
        ColdStart limited) {

    record Target(String what, String goal, String measured, boolean met) {}

    List<Target> targets() {
        double gain = gain(Mode::slow);
        double p99 = p99Share(Mode::slow);
        double repeated = Floods.removed(floods.nullsAndFilter().repeated());
        double neverRepeated = Floods.removed(floods.nullsAndFilter().neverRepeated());
        return List.of(
                new Target(
                        "Throughput over no cache, slow database", "60 times", format("%.1f times", gain), gain >= 60),
                new Target(
                        "p99 as a share of no cache's, slow database", "10%", format("%.1f%%", 100 * p99), p99 <= 0.1),
                new Target(
                        "Queries removed for unknown ids that repeat",
                        "99.9%",
                        format("%.3f%%", 100 * repeated),
                        repeated >= 0.999),
                new Target(
                        "Queries removed for unknown ids that never repeat",
                        "99%",
                        format("%.2f%%", 100 * neverRepeated),
                        neverRepeated >= 0.99),
                new Target(
                        "Loads per expiry of a hot key, on two nodes",
                        "1",
                        format("%.0f for ", expiring.loads()) + expiring.expiries() + " expiries",
                        expiring.expiries() > 0 && expiring.loads() == expiring.expiries()));
    }

    Page benchmark() {
        Table targets = new Table("Figure | Target | Measured | Verdict");
        targets()
                .forEach(target -> targets.row(
                        "%s | %s | %s | %s",
                        target.what(), target.goal(), target.measured(), target.met() ? "met" : "**missed**"));
        Run none = throughput.none().plain();
        Run both = throughput.both().plain();
        targets.row("Hit rate of the caches' reads | none | %.1f%% |", 100 * both.hitRate())
                .row("Throughput over no cache, MariaDB as it is | none | %.1f times |", gain(Mode::plain))
                .row("p99 as a share of no cache's, MariaDB as it is | none | %.1f%% |", 100 * p99Share(Mode::plain))
                .row(
                        "MariaDB's CPU per request, no cache over both tiers | none | %.1f times |",
                        none.perRequest(Usage::databaseCpu) / both.perRequest(Usage::databaseCpu));
        return new Page("shop-benchmark.md")
                .part("machine", machine)
                .part("plain", traffic(Mode::plain, modes()))
                .part("slow", traffic(Mode::slow, modes()))
                .part("cpu", cpu())
                .part("targets", targets);
    }

    Page walkThrough() {
        Mode redisOnly = throughput.redisOnly();
        return new Page("walk-through.md")
                .part("machine", machine)
                .part("redis", traffic(Mode::plain, List.of(throughput.none(), redisOnly)))
                .part("caffeine", traffic(Mode::plain, List.of(redisOnly, throughput.both())))
                .part(
                        "nulls",
                        floods(
                                "Nulls not cached",
                                floods.undefended(),
                                "Nulls cached",
                                floods.nulls().repeated()))
                .part(
                        "filter",
                        floods(
                                "Nulls cached",
                                floods.nulls().neverRepeated(),
                                "With the filter",
                                floods.nullsAndFilter().neverRepeated()))
                .part("refresh", expiries())
                .part("limits", coldStarts())
                .part(
                        "preload",
                        new Table("Filling the cache | Queries | Seconds")
                                .row(
                                        "A product at a time, worked out | %,d |",
                                        ShopDatabase.PRODUCTS * ShopDatabase.QUERIES_PER_DESCRIPTION)
                                .row("Preload | %,d | %.1f", preload.queries(), preload.seconds()));
    }

    Page sizing() {
        Sizing sizing = new Sizing(throughput, sizes, broadcasts);
        return new Page("sizing.md")
                .part("machine", machine)
                .part("costs", sizing.costs())
                .part("fleets", sizing.fleets());
    }

    private List<Mode> modes() {
        return List.of(throughput.none(), throughput.redisOnly(), throughput.both());
    }

    private double gain(Function<Mode, Run> database) {
        return database.apply(throughput.both()).clients().perSecond()
                / database.apply(throughput.none()).clients().perSecond();
    }

    private double p99Share(Function<Mode, Run> database) {
        return database.apply(throughput.both()).clients().p99()
                / database.apply(throughput.none()).clients().p99();
    }

    private static Table traffic(Function<Mode, Run> database, List<Mode> modes) {
        Table table = new Table(
                "Tiers | Requests/s | Mean, ms | p99, ms | Hit rate | Queries per request | Redis commands per request");
        for (Mode mode : modes) {
            Run run = database.apply(mode);
            table.row(
                    "%s | %,.0f | %,.1f | %,.1f | %.1f%% | %.3f | %.2f",
                    mode.name(),
                    run.clients().perSecond(),
                    run.clients().mean(),
                    run.clients().p99(),
                    100 * run.hitRate(),
                    run.perRequest(Usage::queries),
                    run.perRequest(Usage::redisCommands));
        }
        return table;
    }

    private Table cpu() {
        Table table =
                new Table("Tiers | Node A, µs | Node B, µs | MariaDB, µs | Redis, µs | wrk, µs | Busy cores in all");
        for (Mode mode : modes()) {
            Run run = mode.plain();
            Usage used = run.servers();
            double micros = 1e6 / run.clients().requests();
            double wrk = run.clients().cpuSeconds();
            table.row(
                    "%s | %,.0f | %,.0f | %,.0f | %,.0f | %,.0f | %.1f",
                    mode.name(),
                    used.cpuOfA() * micros,
                    used.cpuOfB() * micros,
                    used.databaseCpu() * micros,
                    used.redisCpu() * micros,
                    wrk * micros,
                    (used.cpuOfA() + used.cpuOfB() + used.databaseCpu() + used.redisCpu() + wrk)
                            / run.clients().seconds());
        }
        return table;
    }

    private static Table floods(String nameBefore, Run before, String nameAfter, Run after) {
        Table table = new Table("Defence | Requests | Queries | Removed");
        flood(table, nameBefore, before);
        flood(table, nameAfter, after);
        return table;
    }

    private static void flood(Table table, String name, Run run) {
        // The requests that were under way at the end have queried, but wrk has not counted them.
        double removed = Math.max(0, Floods.removed(run));
        table.row(
                "%s | %,d | %,d | %.1f%%",
                name, run.clients().requests(), run.servers().queries(), 100 * removed);
    }

    private Table expiries() {
        Table table = new Table("Entry | Requests | Expiries | Loads | Slowest reply, ms");
        for (HotKeyExpiry run : List.of(expiring, refreshed)) {
            table.row(
                    "%s | %,d | %d | %.0f | %,.0f",
                    run.equals(expiring) ? "Expires after 1 s" : "Is refreshed after 1 s",
                    run.requests(),
                    run.expiries(),
                    run.loads(),
                    run.slowestMillis());
        }
        return table;
    }

    private Table coldStarts() {
        Table table = new Table("Loads | Most queries at once | Pages/s | Refusals/s");
        for (ColdStart run : List.of(unlimited, limited)) {
            table.row(
                    "%s | %d | %,.0f | %,.0f",
                    run.equals(unlimited) ? "The default, 64" : "8, and 8 queued",
                    run.mostQueriesAtOnce(),
                    run.pagesPerSecond(),
                    run.clients().rejected() / run.clients().seconds());
        }
        return table;
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
