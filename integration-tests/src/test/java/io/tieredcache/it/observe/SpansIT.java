package io.tieredcache.it.observe;

import static io.opentelemetry.api.common.AttributeKey.longKey;
import static io.opentelemetry.api.common.AttributeKey.stringKey;
import static io.tieredcache.it.support.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.tieredcache.TieredCaches;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SpansIT {
    @AutoClose
    private final Site site = new Site();

    @AutoClose
    private final Telemetry telemetry = new Telemetry();

    private final Rows rows = site.rows;
    private final CdiNode node = site.start(telemetry.addTo(site.node(Catalog.class, Catalog.Keys.class)));
    private final Catalog catalog = node.bean(Catalog.class);
    private final Catalog other = site.start(Catalog.class, Catalog.Keys.class).bean(Catalog.class);

    @Test
    void aMissShowsItsRequestsToRedisAndItsLoad() {
        String key = rows.add("secret");

        List<SpanData> spans = telemetry.trace(() -> catalog.plain(key));

        assertThat(spans)
                .map(SpanData::getName)
                .containsExactly("redis GET", "redis ACQUIRE", "load plain", "redis STORE");
        assertThat(spans)
                .map(SpanData::getKind)
                .containsExactly(SpanKind.CLIENT, SpanKind.CLIENT, SpanKind.INTERNAL, SpanKind.CLIENT);
        assertThat(spans).noneMatch(span -> span.getStatus().getStatusCode() == StatusCode.ERROR);
        assertThat(spans.toString()).doesNotContain(key, "secret");
    }

    @Test
    void aRedisHitIsOneSpanAndALocalHitIsNone() {
        String key = rows.add("v1");
        other.plain(key);

        assertThat(telemetry.trace(() -> catalog.plain(key)))
                .map(SpanData::getName)
                .containsExactly("redis GET");
        assertThat(telemetry.trace(() -> catalog.plain(key))).isEmpty();
        assertThat(telemetry.trace(() -> catalog.several(List.of(key)))).isEmpty();
    }

    @Test
    void whatTheMethodDoesIsBelowItsLoad() {
        String inner = rows.add("v1");
        rows.onRead("outer", () -> catalog.dual(inner));

        SpanData load = named("load plain", telemetry.trace(() -> catalog.plain("outer")));

        assertThat(telemetry.below(load.getSpanId())).map(SpanData::getName).contains("load dual");
    }

    @Test
    void aFailedLoadNamesTheExceptionButNotItsMessage() {
        rows.onRead("broken", () -> {
            throw new ArithmeticException("secret");
        });

        SpanData load = named(
                "load plain",
                telemetry.trace(
                        () -> assertThatThrownBy(() -> catalog.plain("broken")).hasMessage("secret")));

        assertThat(load.getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
        assertThat(load.getAttributes().get(stringKey("error.type"))).isEqualTo(ArithmeticException.class.getName());
        assertThat(load.toString()).doesNotContain("secret");
    }

    @Test
    void aBatchHasAsManySpansAsOneKey() {
        List<String> keys = List.of(rows.add("a"), rows.add("b"), rows.add("c"));

        List<SpanData> spans = telemetry.trace(() -> catalog.several(keys));

        assertThat(spans).hasSize(4);
        assertThat(named("load plain", spans).getAttributes().get(longKey("tieredcache.keys")))
                .isEqualTo(3);
    }

    @Test
    void anAsynchronousCallStaysInItsCallersTrace() {
        String key = rows.add("v1");

        assertThat(telemetry.trace(
                        () -> catalog.staged(key).toCompletableFuture().join()))
                .map(SpanData::getName)
                .contains("redis GET", "load staged");
        assertThat(telemetry.trace(
                        () -> catalog.staged(key).toCompletableFuture().join()))
                .isEmpty();
    }

    @Test
    void anEvictionShowsItsRequest() {
        assertThat(telemetry.trace(() -> node.bean(TieredCaches.class).evict("plain", "gone")))
                .map(SpanData::getName)
                .contains("redis EVICT");
    }

    @Test
    void theNodesOwnPollsStartNoTraces() {
        String requests = "tieredcache.redis.requests{application=shop}";
        long before = telemetry.values().get(requests);
        soon().until(() -> telemetry.values().get(requests) > before);

        assertThat(telemetry.spans())
                .noneMatch(span -> span.getName().startsWith("redis")
                        && !span.getParentSpanContext().isValid());
    }

    private static SpanData named(String name, List<SpanData> spans) {
        return spans.stream()
                .filter(span -> span.getName().equals(name))
                .findAny()
                .orElseThrow();
    }
}
