package io.tieredcache.impl.observe;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.metrics.BatchCallback;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.api.metrics.ObservableLongMeasurement;
import io.opentelemetry.api.metrics.ObservableMeasurement;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Publishes to OpenTelemetry, which asks for the statistics when it exports. */
final class TelemetryMetrics implements Publisher {
    private final Meter meter;
    private final Map<String, ObservableLongMeasurement> instruments = new HashMap<>();
    private final List<BatchCallback> callbacks = new ArrayList<>();

    private record Series<S>(Figure<S> figure, ObservableLongMeasurement instrument, Attributes attributes) {
        void report(S statistics) {
            instrument.record(figure.value().applyAsLong(statistics), attributes);
        }
    }

    private TelemetryMetrics(Meter meter) {
        this.meter = meter;
    }

    /** Returns null where the API is present without a bean. */
    static @Nullable Publisher find(Instance<Object> beans) {
        Instance<OpenTelemetry> telemetry = beans.select(OpenTelemetry.class, Default.Literal.INSTANCE);
        return telemetry.isResolvable() ? new TelemetryMetrics(telemetry.get().getMeter(Observers.LIBRARY)) : null;
    }

    @Override
    public synchronized <S> void add(List<Figure<S>> figures, Map<String, String> tags, Supplier<S> statistics) {
        List<Series<S>> all = figures.stream()
                .map(figure -> new Series<>(figure, instrument(figure), attributes(tags, figure.tags())))
                .toList();
        ObservableMeasurement[] used =
                all.stream().map(Series::instrument).distinct().toArray(ObservableMeasurement[]::new);
        callbacks.add(meter.batchCallback(
                () -> {
                    S now = statistics.get();
                    all.forEach(series -> series.report(now));
                },
                used[0],
                Arrays.copyOfRange(used, 1, used.length)));
    }

    @Override
    public synchronized void close() {
        callbacks.forEach(BatchCallback::close);
        callbacks.clear();
    }

    private ObservableLongMeasurement instrument(Figure<?> figure) {
        return instruments.computeIfAbsent(
                figure.name(),
                name -> figure.counts()
                        ? meter.counterBuilder(name)
                                .setDescription(figure.description())
                                .buildObserver()
                        : meter.gaugeBuilder(name)
                                .setDescription(figure.description())
                                .ofLongs()
                                .buildObserver());
    }

    private static Attributes attributes(Map<String, String> tags, Map<String, String> more) {
        AttributesBuilder attributes = Attributes.builder();
        tags.forEach(attributes::put);
        more.forEach(attributes::put);
        return attributes.build();
    }
}
