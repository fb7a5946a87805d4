package io.tieredcache.demo.live;

import io.tieredcache.demo.site.Node;
import io.tieredcache.demo.site.ShopDatabase;
import io.tieredcache.demo.site.Site;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The traffic behind the page: threads that ask either node for a product, pause, and ask again. */
final class Visitors {
    private static final int THREADS = 16;
    private static final Duration PAUSE = Duration.ofMillis(100);
    /** In a flash sale or a flood, each ordinary request is followed by this many of that kind. */
    private static final int RUSH = 3;

    private static final int BROWSED = 300;

    private final Site site;
    private final Director director;
    private final BooleanSupplier watched;
    private final LongAdder failures = new LongAdder();
    private final List<Double> millis = new ArrayList<>();

    Visitors(Site site, Director director, BooleanSupplier watched) {
        this.site = site;
        this.director = director;
        this.watched = watched;
    }

    void start() {
        for (int i = 0; i < THREADS; i++) {
            Node node = site.nodes().get(i % 2);
            Thread visitor = new Thread(() -> browse(node), "visitor-" + i);
            visitor.setDaemon(true);
            visitor.start();
        }
    }

    /** Counts the requests that got no reply or the wrong status. */
    long failures() {
        return failures.sum();
    }

    /** Returns the round trips since the last call, sorted. */
    synchronized double[] takeMillis() {
        double[] sorted = millis.stream().mapToDouble(each -> each).sorted().toArray();
        millis.clear();
        return sorted;
    }

    private void browse(Node node) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        while (true) {
            long next = System.nanoTime() + random.nextLong(2 * PAUSE.toNanos());
            if (watched.getAsBoolean()) {
                // Close to Zipf's law: an id's share falls with its inverse.
                visit(node, (long) Math.pow(BROWSED + 1, random.nextDouble()));
                Scene scene = director.scene();
                for (int i = 0; i < RUSH && (scene == Scene.FLASH_SALE || scene == Scene.UNKNOWN_IDS); i++) {
                    visit(
                            node,
                            scene == Scene.FLASH_SALE
                                    ? Director.ON_SALE
                                    : random.nextLong(ShopDatabase.PRODUCTS + 1, Long.MAX_VALUE));
                }
            }
            LockSupport.parkNanos(next - System.nanoTime());
        }
    }

    private void visit(Node node, long id) {
        try {
            Node.Reply reply = node.visit(id);
            if (reply.status() != (id <= ShopDatabase.PRODUCTS ? 200 : 404)) {
                failures.increment();
            }
            synchronized (this) {
                millis.add(reply.roundTripMillis());
            }
        } catch (UncheckedIOException e) {
            failures.increment();
        }
    }
}
