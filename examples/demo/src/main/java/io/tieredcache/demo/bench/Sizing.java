package io.tieredcache.demo.bench;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The arithmetic of docs/sizing.md. Costs are processor seconds. */
final class Sizing {
    private static final double BUSY_CORES_PER_NODE = 4;
    private static final double BUSY_CORES_PER_SHARD = 0.5;
    private static final int MOST_NODES = 1_000;
    private static final int CATALOG = 10_000_000;
    private static final int HELD_LOCALLY = 200_000;
    private static final List<Demand> DEMANDS = List.of(
            new Demand(200_000, 0.001),
            new Demand(200_000, Wrk.WRITE_SHARE),
            new Demand(2_000_000, 0.001),
            new Demand(2_000_000, Wrk.WRITE_SHARE));

    private final Sizes sizes;
    private final int message;
    private final double read;
    private final double write;
    private final double fetch;
    private final double broadcast;
    private final double redisCommand;
    private final double redisDelivery;
    private final double redisWrite;
    private final double databaseWrite;

    private record Demand(int requests, double writeShare) {
        double writes() {
            return requests * writeShare;
        }

        double reads() {
            return requests - writes();
        }

        /** Every other node fetches a changed offer again, but no read fetches more than one. */
        double fetches(double nodes) {
            return Math.min(reads(), writes() * (nodes - 1));
        }
    }

    Sizing(Throughput throughput, Sizes sizes, Broadcasts broadcasts) {
        message = broadcasts.bytes();
        this.sizes = sizes;
        Run mixed = throughput.both().plain();
        Run fromRedis = throughput.redisReads();
        read = throughput.localReads().perRequest(Usage::cpuOfA);
        // Differences of measurements, which noise can push below zero.
        write = Math.max(0, mixed.perRequest(Usage::cpuOfA) - (1 - Wrk.WRITE_SHARE) * read) / Wrk.WRITE_SHARE;
        fetch = Math.max(0, fromRedis.perRequest(Usage::cpuOfA) - read) / 2;
        broadcast = broadcasts.nodeCpu();
        redisDelivery = broadcasts.redisCpu();
        redisCommand = fromRedis.servers().redisCpu() / fromRedis.servers().redisCommands();
        redisWrite = mixed.perRequest(Usage::redisCpu) / Wrk.WRITE_SHARE;
        databaseWrite = mixed.perRequest(Usage::databaseCpu) / Wrk.WRITE_SHARE;
    }

    Table costs() {
        return new Table("Cost | Of | Measured")
                .row("`read` | A node's CPU for a page from Caffeine, with HTTP and JSON | %,.0f µs", read * 1e6)
                .row("`write` | A node's CPU for a price change and the reloads that follow | %,.0f µs", write * 1e6)
                .row("`fetch` | A node's further CPU for an entry that comes from Redis | %,.1f µs", fetch * 1e6)
                .row("`hear` | A node's CPU per broadcast, in bursts of 50 | %,.1f µs", broadcast * 1e6)
                .row("`command` | Redis's CPU per read command | %,.1f µs", redisCommand * 1e6)
                .row(
                        "`deliver` | Redis's CPU per broadcast and node, in the same bursts | %,.1f µs",
                        redisDelivery * 1e6)
                .row("`evict` | Redis's CPU for a price change and the reloads | %,.0f µs", redisWrite * 1e6)
                .row("`update` | MariaDB's CPU for a price change and the reloads | %,.0f µs", databaseWrite * 1e6)
                .row("`stored` | A product's two entries in Redis, by `MEMORY USAGE` | %,.0f bytes", sizes.inRedis())
                .row("`held` | The same on the heap, by the library's estimate | %,.0f bytes", sizes.onHeap())
                .row("`message` | One broadcast, without TCP's headers | %d bytes", message);
    }

    Table fleets() {
        Table table = new Table("Requests a second | "
                + cells(demand -> String.format(
                        Locale.ROOT, "%,d, %.1f%% writes", demand.requests(), 100 * demand.writeShare())));
        row(table, "Nodes of 8 cores", 0, this::nodes);
        row(table, "Redis shards", 0, demand -> Math.ceil(redisCores(demand) / BUSY_CORES_PER_SHARD));
        row(
                table,
                "Busy cores of the shard with the control record, at most",
                2,
                demand -> demand.writes() * redisWrite);
        row(table, "Busy cores of the database", 1, demand -> demand.writes() * databaseWrite);
        row(table, "Broadcasts to one node, MB/s", 2, demand -> demand.writes() * message / 1e6);
        row(table, "Broadcasts to all nodes, MB/s", 2, demand -> nodes(demand) * demand.writes() * message / 1e6);
        row(table, "Redis memory in all, GB", 1, demand -> CATALOG * sizes.inRedis() / 1e9);
        row(table, "Caffeine's heap on each node, MB", 0, demand -> HELD_LOCALLY * sizes.onHeap() / 1e6);
        return table;
    }

    private static void row(Table table, String name, int decimals, ToDoubleFunction<Demand> figure) {
        table.row(
                "%s | %s",
                name, cells(demand -> {
                    double value = figure.applyAsDouble(demand);
                    return Double.isNaN(value)
                            ? "out of reach"
                            : String.format(Locale.ROOT, "%,." + decimals + "f", value);
                }));
    }

    private static String cells(Function<Demand, String> cell) {
        return DEMANDS.stream().map(cell).collect(Collectors.joining(" | "));
    }

    /** Returns NaN if no number is enough. */
    private double nodes(Demand demand) {
        return IntStream.rangeClosed(1, MOST_NODES)
                .asDoubleStream()
                .filter(nodes -> demand.reads() * read
                                + demand.writes() * (write + (nodes - 1) * broadcast)
                                + demand.fetches(nodes) * fetch
                        <= nodes * BUSY_CORES_PER_NODE)
                .findFirst()
                .orElse(Double.NaN);
    }

    private double redisCores(Demand demand) {
        double nodes = nodes(demand);
        return demand.writes() * (redisWrite + nodes * redisDelivery) + demand.fetches(nodes) * redisCommand;
    }
}
