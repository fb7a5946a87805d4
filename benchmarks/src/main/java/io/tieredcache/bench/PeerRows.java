package io.tieredcache.bench;

import static io.tieredcache.bench.subject.Library.JETCACHE;
import static io.tieredcache.bench.subject.Library.JETCACHE_LETTUCE;
import static io.tieredcache.bench.subject.Library.REDISSON;
import static io.tieredcache.bench.subject.Library.SPRING;

import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.measure.Batch;
import io.tieredcache.bench.measure.ColdMiss;
import io.tieredcache.bench.measure.EntryHeap;
import io.tieredcache.bench.measure.Eviction;
import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.measure.HeapLimit;
import io.tieredcache.bench.measure.Hit;
import io.tieredcache.bench.measure.Propagation;
import io.tieredcache.bench.measure.RoundTrips;
import io.tieredcache.bench.measure.Waiters;
import io.tieredcache.bench.measure.Zipf;
import io.tieredcache.bench.report.Pace;
import io.tieredcache.bench.report.Row;
import io.tieredcache.bench.report.Target;
import io.tieredcache.bench.report.Trial;
import io.tieredcache.bench.report.Workload;
import io.tieredcache.bench.subject.Library;
import io.tieredcache.bench.subject.Tiers;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;

/** The comparison with other caches, and the targets. */
final class PeerRows {
    private static final int MANY_THREADS = 32;
    private static final Pace LOCAL = new Pace(Mode.AverageTime, 3, 5, 4, Duration.ofMillis(400));
    private static final Pace REMOTE = new Pace(Mode.AverageTime, 1, 8, 5, Duration.ofMillis(750));

    /** Its rate drifts by a tenth from fork to fork. */
    private static final Pace BATCH = new Pace(Mode.AverageTime, 3, 8, 5, Duration.ofMillis(750));

    private static final Pace CROWDED = new Pace(Mode.SampleTime, 1, 8, 5, Duration.ofMillis(900));

    /** Most of its calls are too short for sampling. */
    private static final Pace MIXED = new Pace(Mode.Throughput, 1, 8, 5, Duration.ofMillis(900));

    private static final Library[] REDIS_PEERS = {SPRING, JETCACHE, JETCACHE_LETTUCE, REDISSON};
    private static final String FASTEST = "the fastest peer";

    private PeerRows() {}

    static List<Row> all() {
        return Stream.of(localHits(), redisHits(), missesAndWrites(), heap())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Row> localHits() {
        Workload hit = Workload.of(Hit.class, LOCAL).with(Tiers.LOCAL);
        // A request means nothing to the peers, so one trial of each serves both rows.
        List<Trial> peers = hit.byEach(SPRING, JETCACHE, REDISSON);
        Target nearFloor = Target.overFloor(Figure.TIME, 20, "within 20 ns of the floor");
        return List.of(
                Row.of("local", "Local hit, immutable value, in a request", hit, Figure.TIME, Figure.ALLOCATION)
                        .beside(peers)
                        .aboveFloor()
                        .toMeet(Target.timesPeer(4, FASTEST).or(nearFloor)),
                // Whether the JIT removes Weld's array for Method.invoke differs from run to run, for the floor too.
                Row.of(
                                "local-allocation",
                                "The same, with escape analysis off, so that every allocation shows",
                                hit.onJvmWith("-XX:-DoEscapeAnalysis"),
                                Figure.ALLOCATION)
                        .aboveFloor()
                        // An object has at least 16 bytes. The margin is for background threads.
                        .toMeet(Target.overFloor(Figure.ALLOCATION, 4, "no allocation beyond the floor's")),
                Row.of(
                                "local-crowded",
                                "Local hit, immutable value, in a request, in a tier that is nearly full",
                                hit.with("crowded", true),
                                Figure.TIME,
                                Figure.ALLOCATION)
                        .beside(peers)
                        .above(hit.by(Library.FLOOR))
                        .toMeet(Target.timesPeer(4, FASTEST).or(nearFloor)),
                Row.of(
                                "local-no-request",
                                "Local hit, immutable value, outside a request",
                                hit.with("inRequest", false),
                                Figure.TIME,
                                Figure.ALLOCATION)
                        .beside(peers)
                        .aboveFloor()
                        .toMeet(Target.timesPeer(2, FASTEST).or(nearFloor)),
                Row.of(
                                "local-mutable",
                                "Local hit, mutable 1 KB value (TieredCache copies, the others share)",
                                hit.with(Shape.MUTABLE_PRODUCT),
                                Figure.TIME,
                                Figure.ALLOCATION)
                        .beside(SPRING, JETCACHE, REDISSON)
                        .toMeet(Target.timesPeer(2, FASTEST)));
    }

    private static List<Row> redisHits() {
        Workload crowd = fromRedis(Hit.class, CROWDED).onThreads(MANY_THREADS);
        Target[] crowdTargets = {
            Target.timesPeer(2, FASTEST),
            new Target("no worse p99", outcome -> outcome.ours(Figure.P99) <= outcome.fastestPeer(Figure.P99))
        };
        return List.of(
                Row.of(
                                "redis-1",
                                "Redis hit, 1 KB, 1 thread",
                                fromRedis(Hit.class, REMOTE),
                                Figure.RATE,
                                Figure.ALLOCATION)
                        .beside(REDIS_PEERS)
                        .aboveFloor()
                        .toMeet(Target.timesPeer(1.2, FASTEST), Target.shareOfFloor(0.9, "90% of the floor")),
                Row.of("redis-32", "Redis hit, 1 KB, 32 threads", crowd, Figure.RATE, Figure.P99)
                        .beside(REDIS_PEERS)
                        .aboveFloor()
                        .toMeet(crowdTargets),
                Row.of(
                                "cluster-32",
                                "Redis hit, 1 KB, 32 threads, 3 primaries",
                                crowd.with("cluster", true),
                                Figure.RATE,
                                Figure.P99)
                        .beside(REDIS_PEERS)
                        .toMeet(crowdTargets),
                Row.of("batch", "Batch of 100 keys from Redis", fromRedis(Batch.class, BATCH), Figure.RATE)
                        .beside(JETCACHE, JETCACHE_LETTUCE)
                        .aboveFloor()
                        .toMeet(Target.timesPeer(2, "JetCache")
                                .or(Target.shareOfFloor(0.9, "within 10% of the floor"))));
    }

    private static List<Row> missesAndWrites() {
        Workload miss = fromRedis(ColdMiss.class, CROWDED).onThreads(MANY_THREADS);
        Workload eviction = Workload.of(Eviction.class, CROWDED).onThreads(MANY_THREADS);
        Workload zipf = Workload.of(Zipf.class, MIXED).onThreads(MANY_THREADS);
        return List.of(
                Row.of("miss-trips", "Cold miss, 1 thread", once(RoundTrips.class), Figure.ROUND_TRIPS)
                        .toMeet(Target.atMost(Figure.ROUND_TRIPS, 3, "at most 3")),
                Row.of(
                                "miss-32",
                                "Cold miss, 32 threads (TieredCache takes a lease and fills both tiers, the others fill Redis)",
                                miss.with(Tiers.BOTH),
                                Figure.RATE,
                                Figure.P99)
                        .beside(miss.byEach(REDIS_PEERS))
                        .toMeet(Target.timesPeer(1, FASTEST)),
                Row.of("evict-32", "Eviction with broadcast, 32 threads", eviction, Figure.RATE, Figure.P99)
                        .beside(JETCACHE, JETCACHE_LETTUCE)
                        .toMeet(Target.timesPeer(2, "JetCache")),
                Row.of(
                                "propagation",
                                "From an eviction to another node",
                                once(Propagation.class),
                                Figure.P99,
                                Figure.MEDIAN)
                        .toMeet(Target.atMost(Figure.P99, 5, "p99 within 5 ms")),
                Row.of(
                                "waiters",
                                "From a load's end to the last of 200 waiters on 4 nodes",
                                once(Waiters.class),
                                Figure.WORST,
                                Figure.MEDIAN)
                        .toMeet(Target.atMost(Figure.WORST, 10, "all within 10 ms")),
                Row.of(
                                "zipf",
                                "Zipf over 1 million keys, 5% writes, 32 MB local tier, 32 threads",
                                zipf,
                                Figure.RATE,
                                Figure.HEAP,
                                Figure.LOAD_SHARE)
                        .beside(JETCACHE, JETCACHE_LETTUCE, REDISSON)
                        .toMeet(
                                Target.timesPeer(2, FASTEST),
                                new Target(
                                        "at most 10% more heap",
                                        outcome ->
                                                outcome.ours(Figure.HEAP) <= 1.1 * outcome.fastestPeer(Figure.HEAP))));
    }

    private static List<Row> heap() {
        Workload limit = once(HeapLimit.class);
        Target nearLimit = Target.atMost(Figure.HEAP_SHARE, 1.5, "at most 1.5");
        return List.of(
                Row.of(
                                "heap-entry",
                                "Heap per local entry, with its key and a small value",
                                once(EntryHeap.class).with(Shape.PRICE),
                                Figure.ENTRY_HEAP)
                        .aboveFloor()
                        .toMeet(Target.overFloor(Figure.ENTRY_HEAP, 64, "at most 64 B over the floor")),
                Row.of(
                                "heap-small",
                                "Real heap against `local-max-size`, 50-byte values",
                                limit.with(Shape.PRICE),
                                Figure.HEAP_SHARE)
                        .toMeet(nearLimit),
                Row.of(
                                "heap-mutable",
                                "Real heap against `local-max-size`, mutable 1 KB values",
                                limit.with(Shape.MUTABLE_PRODUCT),
                                Figure.HEAP_SHARE)
                        .toMeet(nearLimit));
    }

    private static Workload once(Class<?> benchmark) {
        return Workload.of(benchmark, Pace.once());
    }

    private static Workload fromRedis(Class<?> benchmark, Pace pace) {
        return Workload.of(benchmark, pace).with(Tiers.REDIS).with(Shape.MUTABLE_PRODUCT);
    }
}
