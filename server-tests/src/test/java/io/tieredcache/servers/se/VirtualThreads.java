package io.tieredcache.servers.se;

import static io.tieredcache.servers.suite.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tieredcache.CacheKey;
import io.tieredcache.DualKey;
import io.tieredcache.HotKey;
import io.tieredcache.TieredCached;
import io.tieredcache.TieredEvict;
import io.tieredcache.servers.suite.Loads;
import io.tieredcache.servers.suite.Waiting;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Weld SE application, in which thousands of virtual threads share one carrier. It fails by throwing. */
public final class VirtualThreads {
    private static final int KEYS = 20;
    private static final int CALLERS = 5_000;

    private VirtualThreads() {}

    @ApplicationScoped
    public static class Catalog {
        @Inject
        Loads loads;

        @TieredCached(name = "virtual")
        @HotKey(shards = 2)
        @DualKey
        public String find(@CacheKey String key, CountDownLatch allCalling) {
            Waiting.until(allCalling);
            return loads.next(key);
        }

        @TieredEvict(name = "virtual")
        public void forget(String key) {}
    }

    public static void main(String[] arguments) throws Exception {
        // The tests are compiled for Java 17.
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        try (SeContainer container = SeContainerInitializer.newInstance()
                .addBeanClasses(Catalog.class, Loads.class)
                .initialize()) {
            Catalog catalog = container.select(Catalog.class).get();
            List<String> keys = Stream.generate(Loads::newKey).limit(KEYS).toList();

            stampede(threads, catalog, keys, "#1");
            for (Future<Object> eviction : threads.invokeAll(keys.stream()
                    .map(key -> Executors.callable(() -> catalog.forget(key)))
                    .toList())) {
                eviction.get();
            }
            stampede(threads, catalog, keys, "#2");
        }
        eventually(() -> assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("tieredcache-")));
        System.out.println("Passed on Java " + Runtime.version().feature());
    }

    /** No load ends before the last caller has run, which it can only if no waiter holds on to the carrier. */
    private static void stampede(ExecutorService threads, Catalog catalog, List<String> keys, String load)
            throws Exception {
        CountDownLatch allCalling = new CountDownLatch(CALLERS);
        List<Future<String>> calls = IntStream.range(0, CALLERS)
                .mapToObj(caller -> threads.submit(() -> {
                    allCalling.countDown();
                    return catalog.find(keys.get(caller % KEYS), allCalling);
                }))
                .toList();
        for (int caller = 0; caller < CALLERS; caller++) {
            assertThat(calls.get(caller).get()).isEqualTo(keys.get(caller % KEYS) + load);
        }
    }
}
