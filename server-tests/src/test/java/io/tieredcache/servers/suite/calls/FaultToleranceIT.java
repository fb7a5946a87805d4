package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheKey;
import io.tieredcache.CacheOverloadedException;
import io.tieredcache.TieredCached;
import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Requests;
import io.tieredcache.servers.suite.Waiting;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.eclipse.microprofile.faulttolerance.Fallback;
import org.eclipse.microprofile.faulttolerance.Retry;

@Dependent
public class FaultToleranceIT {
    @Inject
    Fragile fragile;

    @Inject
    Loads loads;

    @Inject
    Requests requests;

    @ApplicationScoped
    public static class Fragile {
        @Inject
        Loads loads;

        @Retry(maxRetries = 1, jitter = 0)
        @TieredCached
        public String retried(String key) {
            return loads.nextUnlessFirst(key);
        }

        @Fallback(fallbackMethod = "busy", applyOn = CacheOverloadedException.class)
        @TieredCached(maxConcurrentLoads = "1", maxQueuedLoads = "0")
        public String limited(@CacheKey String key, CountDownLatch release) {
            String value = loads.next(key);
            Waiting.until(release);
            return value;
        }

        public String busy(String key, CountDownLatch release) {
            return "busy";
        }
    }

    @InEachServer
    public void theResultOfARetryIsCached() {
        String key = newKey();

        assertThat(List.of(fragile.retried(key), fragile.retried(key))).containsOnly(key + "#2");
    }

    @InEachServer
    public void aLoadPastTheLimitGetsTheFallbackWhichIsNotCached() {
        String slow = newKey();
        String refused = newKey();
        CountDownLatch release = new CountDownLatch(1);
        Requests.Running<String> holder = requests.start(() -> fragile.limited(slow, release));
        eventually(() -> assertThat(loads.of(slow)).isOne());

        assertThat(fragile.limited(refused, release)).isEqualTo("busy");

        release.countDown();
        assertThat(holder.result()).isEqualTo(slow + "#1");
        assertThat(fragile.limited(refused, release)).isEqualTo(refused + "#1");
    }
}
