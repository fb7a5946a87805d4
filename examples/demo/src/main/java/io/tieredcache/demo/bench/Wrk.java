package io.tieredcache.demo.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.ShopDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.json.JSONObject;

/** A run of the load generator against one node. Each client sends its next request when it has the last reply. */
final class Wrk {
    static final int CLIENTS = 32;
    /** Of {@link Traffic#MIXED}. */
    static final double WRITE_SHARE = 0.05;

    private static final AtomicInteger SEEDS = new AtomicInteger();

    private final Process process;

    /** As in {@code traffic.lua}. */
    enum Traffic {
        READS,
        MIXED,
        ONE_PRODUCT,
        REPEATED_UNKNOWN,
        NEW_UNKNOWN
    }

    /**
     * What the clients saw. Latencies are in milliseconds.
     *
     * @param rejected replies with a status of 400 or more
     */
    record Result(
            long requests, long rejected, double seconds, double mean, double p99, double slowest, double cpuSeconds) {
        double perSecond() {
            return requests / seconds;
        }
    }

    Wrk(Node node, Traffic traffic, int seconds) {
        this(node, traffic, seconds, CLIENTS);
    }

    Wrk(Node node, Traffic traffic, int seconds, int clients) {
        try {
            process = new ProcessBuilder(
                            "wrk",
                            "--threads=1",
                            "--connections=" + clients,
                            "--duration=" + seconds + "s",
                            "--timeout=60s",
                            "--script=examples/demo/src/main/wrk/traffic.lua",
                            node.server().url("/").toString(),
                            "--",
                            traffic.name().toLowerCase(Locale.ROOT),
                            Integer.toString(ShopDatabase.PRODUCTS),
                            Integer.toString(SEEDS.incrementAndGet()))
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isRunning() {
        return process.isAlive();
    }

    /** Waits for the end. */
    Result result() {
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            int start = output.indexOf("{\"requests\"");
            JSONObject summary = new JSONObject(start < 0 ? "{}" : output.substring(start));
            if (summary.optLong("requests") == 0 || summary.getLong("lost") > 0) {
                throw new IllegalStateException("wrk got no replies, or lost connections:\n" + output);
            }
            return new Result(
                    summary.getLong("requests"),
                    summary.getLong("rejected"),
                    summary.getDouble("micros") / 1e6,
                    summary.getDouble("mean") / 1e3,
                    summary.getDouble("p99") / 1e3,
                    summary.getDouble("max") / 1e3,
                    summary.getDouble("cpu"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
