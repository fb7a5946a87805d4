package io.tieredcache.it.observe;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.tieredcache.fixtures.CdiNode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jboss.weld.environment.se.ContainerLifecycleObserver;

/** OpenTelemetry's SDK as a bean, with what it exports kept in memory. */
final class Telemetry implements AutoCloseable {
    private final InMemoryMetricReader reader = InMemoryMetricReader.create();
    private final InMemorySpanExporter exporter = InMemorySpanExporter.create();
    private final OpenTelemetrySdk sdk = OpenTelemetrySdk.builder()
            .setMeterProvider(
                    SdkMeterProvider.builder().registerMetricReader(reader).build())
            .setTracerProvider(SdkTracerProvider.builder()
                    .addSpanProcessor(SimpleSpanProcessor.create(exporter))
                    .build())
            .build();

    CdiNode.Builder addTo(CdiNode.Builder node) {
        return node.set("otel.sdk.disabled", false)
                .weld(weld -> weld.addContainerLifecycleObserver(ContainerLifecycleObserver.afterBeanDiscovery(
                        event -> event.addBean().types(OpenTelemetry.class).createWith(context -> sdk))));
    }

    Collection<MetricData> metrics() {
        return reader.collectAllMetrics();
    }

    /** Returns each value under its name and its sorted tags. */
    Map<String, Long> values() {
        Map<String, Long> values = new TreeMap<>();
        for (MetricData metric : metrics()) {
            (metric.getLongSumData().getPoints().isEmpty() ? metric.getLongGaugeData() : metric.getLongSumData())
                    .getPoints()
                    .forEach(point -> {
                        Map<String, Object> tags = new TreeMap<>();
                        point.getAttributes().forEach((tag, value) -> tags.put(tag.getKey(), value));
                        values.put(metric.getName() + tags, point.getValue());
                    });
        }
        return values;
    }

    List<SpanData> spans() {
        return exporter.getFinishedSpanItems();
    }

    /** Runs the work in a trace of its own, and returns the spans right below its root. */
    List<SpanData> trace(Runnable work) {
        Span request = sdk.getTracer("test").spanBuilder("request").startSpan();
        try (Scope ignored = request.makeCurrent()) {
            work.run();
            if (Span.current() != request) {
                throw new AssertionError("The thread was left in " + Span.current());
            }
        } finally {
            request.end();
        }
        return below(request.getSpanContext().getSpanId());
    }

    List<SpanData> below(String spanId) {
        return spans().stream()
                .filter(span -> span.getParentSpanId().equals(spanId))
                .toList();
    }

    @Override
    public void close() {
        sdk.close();
    }
}
