package io.tieredcache.bench;

import static io.tieredcache.bench.subject.Library.JETCACHE;
import static io.tieredcache.bench.subject.Library.JETCACHE_LETTUCE;
import static io.tieredcache.bench.subject.Library.REDISSON;
import static io.tieredcache.bench.subject.Library.SPRING;

import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.measure.Hit;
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
    private static final Pace LOCAL = new Pace(Mode.AverageTime, 1, 4, 4, Duration.ofMillis(500));
    private static final Pace REMOTE = new Pace(Mode.AverageTime, 1, 4, 3, Duration.ofSeconds(1));
    /** The compiler needs longer when it shares the cores with many threads. */
    private static final Pace CROWDED = new Pace(Mode.SampleTime, 1, 6, 3, Duration.ofSeconds(1));

    private static final Library[] REDIS_PEERS = {SPRING, JETCACHE, JETCACHE_LETTUCE, REDISSON};
    private static final String FASTEST = "the fastest peer";

    private PeerRows() {}

    static List<Row> all() {
        return Stream.of(localHits(), redisHits()).flatMap(List::stream).toList();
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
                        .toMeet(
                                Target.timesPeer(4, FASTEST).or(nearFloor),
                                // An object has at least 16 bytes. The margin is for background threads.
                                Target.overFloor(Figure.ALLOCATION, 4, "no allocation beyond the floor's")),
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
                        .toMeet(crowdTargets));
    }

    private static Workload fromRedis(Class<?> benchmark, Pace pace) {
        return Workload.of(benchmark, pace).with(Tiers.REDIS).with(Shape.MUTABLE_PRODUCT);
    }
}
