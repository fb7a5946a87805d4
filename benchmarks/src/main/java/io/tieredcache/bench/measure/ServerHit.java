package io.tieredcache.bench.measure;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.tieredcache.TieredCached;
import io.tieredcache.bench.data.Shape;
import io.tieredcache.bench.server.Shelf;
import io.tieredcache.bench.subject.BareCached;
import io.tieredcache.bench.subject.BareInterceptor;
import io.tieredcache.fixtures.ApplicationServer;
import io.tieredcache.fixtures.ServerKind;
import io.tieredcache.fixtures.ServerSetup;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import java.io.File;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.openjdk.jmh.annotations.Benchmark;

/** Has {@link TimingServlet} time local hits in Open Liberty, in turns with the bare interceptor. */
@SuppressWarnings("NullAway.Init")
public class ServerHit extends Stage {
    private static final int WARM_UP = 24;
    private static final int ROUNDS = 12;

    private final HttpClient http = HttpClient.newHttpClient();
    private ApplicationServer server;
    private long hits;

    @Override
    void prepare() throws Exception {
        Path war = Files.createTempFile("tieredcache-bench-", ".war");
        try {
            ShrinkWrap.create(WebArchive.class)
                    .addPackages(false, Shelf.class.getPackage(), Shape.class.getPackage())
                    .addClasses(BareCached.class, BareInterceptor.class)
                    .addAsLibraries(jarOf(TieredCached.class), jarOf(TieredCacheExtension.class), jarOf(Caffeine.class))
                    .addAsWebInfResource(EmptyAsset.INSTANCE, "beans.xml")
                    .as(ZipExporter.class)
                    .exportTo(war.toFile(), true);
            server = ServerKind.LIBERTY.start(new ServerSetup()
                    .application(war)
                    .properties(Map.of("tieredcache.redis.uri", redis.uri(), "tieredcache.namespace", "shop"))
                    .jvmOptions("-Xms1g", "-Xmx1g", "-XX:-UseSerialGC", "-XX:+UseG1GC", "-XX:TieredStopAtLevel=4"));
        } finally {
            Files.delete(war);
        }
        for (int round = 0; round < WARM_UP; round++) {
            request("/cached");
            request("/bare");
        }
    }

    @Benchmark
    public void time() throws Exception {
        Map<Figure, DescriptiveStatistics> rounds = new EnumMap<>(Figure.class);
        BiConsumer<Figure, Double> note =
                (figure, value) -> rounds.computeIfAbsent(figure, none -> new DescriptiveStatistics())
                        .addValue(value);
        for (int round = 0; round < ROUNDS; round++) {
            Timing cached = request("/cached");
            Timing bare = request("/bare");
            check(cached.loads() + bare.loads() == 0, "A timed call was a load");
            hits += cached.calls();
            note.accept(Figure.TIME, cached.nanos());
            note.accept(Figure.ALLOCATION, cached.bytes());
            note.accept(Figure.BARE_TIME, bare.nanos());
            note.accept(Figure.BARE_ALLOCATION, bare.bytes());
        }
        rounds.forEach((figure, values) -> Figures.report(figure, values.getPercentile(50)));
    }

    @Override
    void verify() throws Exception {
        try {
            check(redisHits() <= hits / 100, "Redis answered " + redisHits() + " of " + hits + " calls");
            check(get("/metrics").contains("tieredcache_"), "The server has no metrics of TieredCache");
        } finally {
            server.close();
        }
    }

    private record Timing(double nanos, double bytes, long calls, long loads) {}

    private Timing request(String path) throws Exception {
        String[] numbers = get(path).split(" ", -1);
        return new Timing(
                Double.parseDouble(numbers[0]),
                Double.parseDouble(numbers[1]),
                Long.parseLong(numbers[2]),
                Long.parseLong(numbers[3]));
    }

    private String get(String path) throws Exception {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(server.url(path))
                        .timeout(Duration.ofMinutes(1))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        check(response.statusCode() == 200, path + " answered " + response.statusCode() + ": " + response.body());
        return response.body();
    }

    private static File jarOf(Class<?> type) throws URISyntaxException {
        return new File(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
