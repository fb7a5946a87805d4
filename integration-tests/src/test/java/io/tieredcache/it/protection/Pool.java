package io.tieredcache.it.protection;

import static io.tieredcache.it.support.Site.soon;

import io.tieredcache.it.support.Rows;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** A database that holds each query until the test lets it go, and notes how many ran at once. */
final class Pool {
    final AtomicInteger running = new AtomicInteger();
    final AtomicInteger peak = new AtomicInteger();

    private final Rows rows;
    private final Semaphore answers = new Semaphore(0, true);

    Pool(Rows rows) {
        this.rows = rows;
    }

    /** The key of a new row, whose value is {@code "row"}. */
    String key() {
        String key = rows.add("row");
        rows.onRead(key, () -> {
            peak.accumulateAndGet(running.incrementAndGet(), Math::max);
            try {
                answers.acquire();
            } finally {
                running.decrementAndGet();
            }
            return "row";
        });
        return key;
    }

    void awaitRunning(int queries) {
        soon().until(() -> running.get() >= queries);
    }

    void answer(int queries) {
        answers.release(queries);
    }

    void answerAll() {
        answer(1_000_000);
    }
}
