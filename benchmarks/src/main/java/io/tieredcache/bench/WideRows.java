package io.tieredcache.bench;

import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.measure.Deployment;
import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.measure.Hit;
import io.tieredcache.bench.report.Pace;
import io.tieredcache.bench.report.Row;
import io.tieredcache.bench.report.Workload;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.Tiers;
import io.tieredcache.bench.subject.Usage;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;

/** Every feature, key and kind of value, beside the fastest peers that have it. The rows have no targets. */
final class WideRows {
    /** All hits share one JVM: there are too many for a fork each, and an application's JVM sees many types too. */
    private static final Pace BRIEF = new Pace(Mode.AverageTime, 0, 6, 3, Duration.ofMillis(250));
    /** For each library's first trial in a tier, which compiles what the later ones share. */
    private static final Pace FIRST = new Pace(Mode.AverageTime, 0, 32, 3, Duration.ofMillis(250));

    private static final Workload LOCAL = Workload.of(Hit.class, BRIEF).with(Tiers.LOCAL);
    private static final Workload REDIS = Workload.of(Hit.class, BRIEF).with(Tiers.REDIS);
    private static final Workload PLAIN_LOCAL = Workload.of(Hit.class, FIRST).with(Tiers.LOCAL);
    private static final Workload PLAIN_REDIS = Workload.of(Hit.class, FIRST).with(Tiers.REDIS);

    private static final Library LOCAL_PEER = Library.REDISSON;
    private static final Library REDIS_PEER = Library.JETCACHE;

    private WideRows() {}

    static List<Row> all() {
        return Stream.of(
                        List.of(
                                local("1kb", "1 KB record", PLAIN_LOCAL).beside(LOCAL_PEER, Library.SPRING),
                                redis("1kb", "1 KB record", PLAIN_REDIS).beside(REDIS_PEER)),
                        value("50b", "50-byte record", Shape.PRICE),
                        value("100kb", "100 KB record", Shape.PRODUCT_100_KB),
                        value("1mb", "1 MB record", Shape.PRODUCT_1_MB),
                        value("text", "string", Shape.TEXT),
                        value("numbers", "array of 128 doubles", Shape.NUMBERS),
                        value("map", "hash map of 32 strings", Shape.MAP),
                        value("invoice", "UUIDs, dates and decimals", Shape.INVOICE),
                        value("tree", "tree of 63 nodes with mutable lists", Shape.TREE),
                        shared("three-arguments", "key of three arguments", Usage.THREE_ARGUMENTS, Library.SPRING),
                        shared("record-key", "record as key", Usage.RECORD_KEY, LOCAL_PEER),
                        shared("programmatic", "programmatic API", Usage.PROGRAMMATIC, Library.SPRING),
                        List.of(
                                local("async", "`CompletableFuture`", LOCAL.with(Usage.ASYNC))
                                        .beside(Library.SPRING),
                                redis("async", "`CompletableFuture`", PLAIN_REDIS.with(Usage.ASYNC))
                                        .beside(Library.SPRING)),
                        own("hot-key", "`@HotKey`", Usage.HOT_KEY),
                        own("dual-key", "`@DualKey`", Usage.DUAL_KEY),
                        own("tags", "tagged", Usage.TAGS),
                        own("key-scope", "`KeyScope`", Usage.KEY_SCOPE),
                        own("transaction", "in a transaction", Usage.TRANSACTION),
                        List.of(
                                timed(
                                                "version",
                                                "Local hit, checked in Redis (`consistency=version`)",
                                                LOCAL.with(Usage.VERSION))
                                        .above(PLAIN_REDIS.by(Library.OURS)),
                                timed("bloom", "Refusal by the Bloom filter", LOCAL.with(Usage.BLOOM))
                                        .above(PLAIN_LOCAL.by(Library.OURS)),
                                Row.of(
                                                "deployment",
                                                "Deploying 1,000 cached methods and calling each",
                                                Workload.of(Deployment.class, Pace.once()),
                                                Figure.DEPLOYMENT)
                                        .beside(Library.SPRING)
                                        .aboveFloor()))
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> value(String id, String what, Shape shape) {
        return List.of(
                local(id, what, LOCAL.with(shape)).beside(LOCAL_PEER),
                redis(id, what, REDIS.with(shape)).beside(REDIS_PEER));
    }

    private static List<Row> shared(String id, String what, Usage usage, Library localPeer) {
        return List.of(
                local(id, what, LOCAL.with(usage)).beside(localPeer),
                redis(id, what, REDIS.with(usage)).beside(REDIS_PEER));
    }

    private static List<Row> own(String id, String what, Usage usage) {
        return List.of(
                local(id, what, LOCAL.with(usage)).above(PLAIN_LOCAL.by(Library.OURS)),
                redis(id, what, REDIS.with(usage)).above(PLAIN_REDIS.by(Library.OURS)));
    }

    private static Row local(String id, String what, Workload workload) {
        return timed("local-" + id, "Local hit, " + what, workload);
    }

    private static Row redis(String id, String what, Workload workload) {
        return timed("redis-" + id, "Redis hit, " + what, workload);
    }

    private static Row timed(String id, String work, Workload workload) {
        return Row.of(id, work, workload, Figure.TIME, Figure.ALLOCATION);
    }
}
