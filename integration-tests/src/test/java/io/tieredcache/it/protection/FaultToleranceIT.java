package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;
import static io.tieredcache.it.support.Site.statistics;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

import io.smallrye.config.inject.ConfigExtension;
import io.smallrye.faulttolerance.FaultToleranceExtension;
import io.smallrye.faulttolerance.metrics.MetricsIntegration;
import io.tieredcache.CacheOverloadedException;
import io.tieredcache.TieredCached;
import io.tieredcache.fixtures.CdiNode;
import io.tieredcache.it.support.Call;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** MicroProfile Fault Tolerance runs ahead of the cache, so it sees hits, refusals and the method's failures. */
@TestInstance(PER_CLASS)
class FaultToleranceIT {
    @AutoClose
    private final Site site = new Site();

    private final Rows rows = site.rows;
    private final CdiNode node = site.start(site.node(Quotes.class)
            .weld(weld ->
                    weld.addExtensions(new ConfigExtension(), new FaultToleranceExtension(MetricsIntegration.NOOP))));
    private final Quotes quotes = node.bean(Quotes.class);

    @ApplicationScoped
    public static class Quotes {
        @Inject
        Rows rows;

        @Inject
        Quotes self;

        @TieredCached(name = "full", maxConcurrentLoads = "1", maxQueuedLoads = "0")
        @Fallback(fallbackMethod = "spare", applyOn = CacheOverloadedException.class)
        public String orSpare(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "full")
        @Retry(retryOn = CacheOverloadedException.class, maxRetries = -1, delay = 5, jitter = 0)
        public String persistent(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "retried", refreshAfter = "200ms")
        @Retry(maxRetries = 2, jitter = 0)
        @Fallback(fallbackMethod = "spare")
        public String retried(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "queued", maxConcurrentLoads = "1", lockWait = "5m")
        public String untimed(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "queued")
        @Timeout(200)
        public String timed(String key) {
            return rows.read(key);
        }

        @TieredCached(name = "guarded")
        public String cached(String key) {
            return self.query(key);
        }

        @CircuitBreaker(requestVolumeThreshold = 2, delay = 600_000)
        public String query(String key) {
            return rows.read(key);
        }

        String spare(String key) {
            return "spare";
        }
    }

    /** Fault Tolerance reads the configuration of its caller's class loader, and creates none. */
    @BeforeAll
    void createConfig() {
        ConfigProvider.getConfig();
    }

    @AfterAll
    void releaseConfig() {
        ConfigProviderResolver.instance().releaseConfig(ConfigProvider.getConfig());
    }

    private String failing(int times, String then) {
        String key = rows.add(then);
        rows.onRead(key, () -> {
            if (rows.loads(key) <= times) {
                throw new IllegalStateException("the database is down");
            }
            return then;
        });
        return key;
    }

    @Test
    void aRefusalCanBeAnsweredByAFallbackOrRetried() {
        Pool pool = new Pool(rows);
        Call.start(() -> quotes.orSpare(pool.key()));
        pool.awaitRunning(1);
        String key = rows.add("row");

        assertThat(quotes.orSpare(key)).isEqualTo("spare");
        Call<String> persistent = Call.start(() -> quotes.persistent(key));
        soon().until(() -> statistics(node, "full").refused() > 2);
        pool.answerAll();

        assertThat(persistent.result()).isEqualTo("row");
        assertThat(rows.loads(key)).isOne();
    }

    @Test
    void eachRetryLoadsAnewAndAFallbackIsNotCached() {
        String key = failing(4, "row");

        assertThat(quotes.retried(key)).isEqualTo("spare");
        assertThat(rows.loads(key)).isEqualTo(3);
        assertThat(quotes.retried(key)).isEqualTo("row");
    }

    @Test
    void aRefreshThatFailsDoesNotStoreTheFallback() {
        String key = rows.add("row");
        quotes.retried(key);
        rows.onRead(key, () -> {
            throw new IllegalStateException("the database is down");
        });

        soon().until(() ->
                quotes.retried(key).equals("row") && statistics(node, "retried").refreshFailures() > 0);

        assertThat(quotes.retried(key)).isEqualTo("row");
        assertThat(site.redis.admin().get(Site.entry("retried", key))).endsWith("\"row\"");
    }

    @Test
    void aTimeoutEndsTheWaitInTheQueue() {
        Pool pool = new Pool(rows);
        Call.start(() -> quotes.untimed(pool.key()));
        pool.awaitRunning(1);
        String key = rows.add("row");

        assertThat(Call.start(() -> quotes.timed(key)).failure()).isInstanceOf(TimeoutException.class);

        assertThat(statistics(node, "queued").queuedLoads()).isZero();
        pool.answerAll();
        assertThat(quotes.untimed(key)).isEqualTo("row");
    }

    @Test
    void aBreakerOnTheQueryBehindTheCacheLetsHitsThroughWhileItIsOpen() {
        String cached = rows.add("row");
        quotes.cached(cached);
        String key = failing(1, "row");

        assertThatThrownBy(() -> quotes.cached(key)).hasMessage("the database is down");

        assertThatThrownBy(() -> quotes.cached(key)).isInstanceOf(CircuitBreakerOpenException.class);
        assertThat(quotes.cached(cached)).isEqualTo("row");
    }
}
