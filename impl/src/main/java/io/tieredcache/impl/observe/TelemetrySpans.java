package io.tieredcache.impl.observe;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.tieredcache.impl.engine.Tracing;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Opens OpenTelemetry's spans. They hold no key, no value and no exception's message, which may quote either. */
final class TelemetrySpans implements Tracing {
    private final Tracer tracer;

    private record Open(io.opentelemetry.api.trace.Span span, Scope scope) implements Span {
        @Override
        public void leave() {
            scope.close();
        }

        @Override
        public void end(@Nullable String failure) {
            if (failure != null) {
                span.setAttribute("error.type", failure).setStatus(StatusCode.ERROR);
            }
            span.end();
        }
    }

    private TelemetrySpans(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Returns null where the API is present without a bean. */
    static @Nullable Tracing find(Instance<Object> beans) {
        Instance<OpenTelemetry> telemetry = beans.select(OpenTelemetry.class, Default.Literal.INSTANCE);
        return telemetry.isResolvable() ? new TelemetrySpans(telemetry.get().getTracer(Observers.LIBRARY)) : null;
    }

    @Override
    public Executor following(Executor executor) {
        return Context.current().wrap(executor);
    }

    @Override
    public Span load(String cache, int keys) {
        return open(tracer.spanBuilder("load " + cache)
                .setAttribute("tieredcache.cache", cache)
                .setAttribute("tieredcache.keys", keys));
    }

    @Override
    public Span redis(String operation, int calls) {
        // Otherwise every poll of an idle node would be a trace.
        if (!io.opentelemetry.api.trace.Span.current().getSpanContext().isValid()) {
            return Span.NONE;
        }
        return open(tracer.spanBuilder("redis " + operation)
                .setSpanKind(SpanKind.CLIENT)
                .setAttribute("db.system.name", "redis")
                .setAttribute("db.operation.name", operation)
                .setAttribute("tieredcache.calls", calls));
    }

    @SuppressWarnings("MustBeClosedChecker") // the engine calls leave() on this thread
    private static Span open(SpanBuilder builder) {
        io.opentelemetry.api.trace.Span span = builder.startSpan();
        return new Open(span, span.makeCurrent());
    }
}
