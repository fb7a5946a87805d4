package io.tieredcache.servers.suite.calls;

import static io.tieredcache.servers.suite.Loads.newKey;
import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.servers.driver.InEachServer;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Requests;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

@Dependent
public class StampedeIT {
    // Fewer than the instances that any of the servers pools, so that all callers reach the cache.
    private static final int CALLERS = 15;

    @Inject
    SlowEjb slow;

    @Inject
    Loads loads;

    @Inject
    Requests requests;

    @InEachServer
    public void callersOfAnEjbShareOneLoadThoughEachHasATransaction() {
        slow.find(newKey(), new CountDownLatch(0));
        String key = newKey();
        CountDownLatch release = new CountDownLatch(1);

        List<Requests.Running<String>> callers = Stream.generate(() -> requests.start(() -> slow.find(key, release)))
                .limit(CALLERS)
                .toList();
        eventually(() -> assertThat(callers).allMatch(caller -> caller.isWaiting() && isInTheCache(caller.thread())));
        release.countDown();

        assertThat(callers).extracting(Requests.Running::result).containsOnly(key + "#1");
        assertThat(loads.of(key)).isOne();
    }

    private static boolean isInTheCache(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith("io.tieredcache.impl.engine."));
    }
}
