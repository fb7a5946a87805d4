package io.tieredcache.servers.driver;

import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceRequest;
import io.opentelemetry.proto.collector.metrics.v1.ExportMetricsServiceResponse;
import io.opentelemetry.proto.collector.metrics.v1.MetricsServiceGrpc;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import io.opentelemetry.proto.collector.trace.v1.TraceServiceGrpc;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.trace.v1.Span;
import io.tieredcache.fixtures.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Receives what one server exports over OTLP. */
public final class Collector implements AutoCloseable {
    static final Map<String, String> PROMPT_EXPORTS = Map.of(
            "OTEL_METRIC_EXPORT_INTERVAL",
            "500",
            "OTEL_BSP_SCHEDULE_DELAY",
            "200",
            "OTEL_LOGS_EXPORTER",
            "none",
            "OTEL_METRICS_EXPORTER",
            "otlp",
            "OTEL_TRACES_EXPORTER",
            "otlp");

    private final Map<String, Long> values = new ConcurrentHashMap<>();
    private final Queue<Span> spans = new ConcurrentLinkedQueue<>();
    private final AtomicInteger exports = new AtomicInteger();
    private final Server server;

    Collector() {
        try {
            server = NettyServerBuilder.forAddress(Loopback.address(Loopback.freePort()))
                    .addService(new Metrics())
                    .addService(new Traces())
                    .build()
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    URI uri() {
        return URI.create("http://" + Loopback.HOST + ":" + server.getPort());
    }

    /** Returns the latest of the library's values, each under its kind, name and sorted tags. */
    public Map<String, Long> values() {
        return new TreeMap<>(values);
    }

    /** Counts the exports that held any of the library's metrics. */
    public int exports() {
        return exports.get();
    }

    public List<Span> spans() {
        return List.copyOf(spans);
    }

    public void forget() {
        values.clear();
        spans.clear();
    }

    @Override
    public void close() {
        server.shutdownNow();
    }

    private void note(String name, List<NumberDataPoint> points) {
        for (NumberDataPoint point : points) {
            Map<String, String> tags = new TreeMap<>();
            point.getAttributesList()
                    .forEach(tag -> tags.put(tag.getKey(), tag.getValue().getStringValue()));
            values.put(name + tags, point.getAsInt());
        }
    }

    private final class Metrics extends MetricsServiceGrpc.MetricsServiceImplBase {
        @Override
        public void export(ExportMetricsServiceRequest request, StreamObserver<ExportMetricsServiceResponse> reply) {
            List<Metric> metrics = request.getResourceMetricsList().stream()
                    .flatMap(resource -> resource.getScopeMetricsList().stream())
                    .filter(scope -> scope.getScope().getName().equals("io.tieredcache"))
                    .flatMap(scope -> scope.getMetricsList().stream())
                    .toList();
            for (Metric metric : metrics) {
                note("gauge " + metric.getName(), metric.getGauge().getDataPointsList());
                note(
                        (metric.getSum().getIsMonotonic() ? "counter " : "sum ") + metric.getName(),
                        metric.getSum().getDataPointsList());
            }
            exports.addAndGet(metrics.isEmpty() ? 0 : 1);
            reply.onNext(ExportMetricsServiceResponse.getDefaultInstance());
            reply.onCompleted();
        }
    }

    private final class Traces extends TraceServiceGrpc.TraceServiceImplBase {
        @Override
        public void export(ExportTraceServiceRequest request, StreamObserver<ExportTraceServiceResponse> reply) {
            request.getResourceSpansList().stream()
                    .flatMap(resource -> resource.getScopeSpansList().stream())
                    .forEach(scope -> spans.addAll(scope.getSpansList()));
            reply.onNext(ExportTraceServiceResponse.getDefaultInstance());
            reply.onCompleted();
        }
    }
}
