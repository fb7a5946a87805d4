package io.tieredcache.cdc.binlog;

import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Warnings;
import io.tieredcache.impl.engine.Bookmark;
import io.tieredcache.impl.engine.Chores;
import io.tieredcache.impl.engine.Node;
import io.tieredcache.impl.types.Digests;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads the binlog whenever this node can get the lease. A position is saved only after Redis has acknowledged every
 * eviction ahead of it, so whoever resumes there may repeat some but loses none. After any trouble the lease is given up,
 * and reading begins again from the saved position, on this node or on one that has better luck.
 */
public final class BinlogReader {
    private static final System.Logger LOG = System.getLogger("io.tieredcache.cdc");
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(2);

    private final Node node;
    private final BinlogSettings settings;
    private final Rules rules;
    private final Warnings warnings;
    private final Bookmark bookmark;
    private final ThreadFactory threads = Chores.threads("binlog");
    private final ExecutorService keeper = Executors.newSingleThreadExecutor(threads);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean reading;
    private Duration pause = TICK;
    private @Nullable String lostPosition;

    public BinlogReader(Node node, BinlogSettings settings, Rules rules, Warnings warnings) {
        this.node = node;
        this.settings = settings;
        this.rules = rules;
        this.warnings = warnings;
        // Another release or application must not move the position past changes that only this one maps.
        bookmark = new Bookmark(
                node, Digests.sha256(settings + "\n" + rules.description()).substring(0, 16));
    }

    public void start() {
        keeper.execute(this::run);
    }

    public boolean isReading() {
        return reading;
    }

    public Duration lag() {
        return bookmark.lag();
    }

    /** Saves the position and gives up the lease, unless Redis holds that up. */
    public void close() {
        closed.countDown();
        keeper.shutdown();
        try {
            keeper.awaitTermination(LONGEST_STOP.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Chores.stop(keeper);
    }

    private void run() {
        try {
            boolean more = true;
            while (more) {
                more = !closed.await(takeTurn().toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns how long to wait for the next. */
    private Duration takeTurn() throws InterruptedException {
        try {
            if (!bookmark.claim(settings.lease())) {
                return TICK;
            }
            read();
            bookmark.release();
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.log(Level.WARNING, "Reading the binlog failed; it will begin again.", e);
        }
        Duration next = pause;
        pause = pause.multipliedBy(2).compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : LONGEST_PAUSE;
        return next;
    }

    private void read() throws InterruptedException {
        Position from = bookmark.position().equals(lostPosition) ? null : Position.parse(bookmark.position());
        Backlog backlog = new Backlog(System.nanoTime() - bookmark.lag().toNanos());
        Client client = new Client(settings, warnings);
        try (Reading connection = new Reading(client, from, new EventStream(from, rules, backlog), backlog, threads)) {
            if (apply(backlog, from == null)) {
                explain(connection.failure(), from != null || reading);
            }
        } finally {
            reading = false;
        }
    }

    /** Returns true when the connection has ended; false when Redis fails, the lease is lost or the node stops. */
    private boolean apply(Backlog backlog, boolean afresh) throws InterruptedException {
        long savedAt = System.nanoTime();
        while (true) {
            Backlog.Batch batch = backlog.take(TICK);
            if (!batch.evictions().applyTo(node)) {
                return false;
            }
            Position reached = batch.reached();
            boolean first = reached != null && !reading;
            boolean stopping = closed.getCount() == 0;
            if (first || batch.last() || stopping || System.nanoTime() - savedAt >= TICK.toNanos()) {
                savedAt = System.nanoTime();
                if (!bookmark.advance(settings.lease(), reached == null ? "" : reached.text(), batch.asOf())
                        || stopping) {
                    return false;
                }
            }
            if (reached != null && first) {
                begun(reached, afresh);
            }
            if (batch.last()) {
                return true;
            }
            if (!first && reading) {
                pause = TICK;
            }
        }
    }

    private void begun(Position at, boolean afresh) {
        reading = true;
        lostPosition = null;
        LOG.log(
                Level.INFO,
                "This node reads the binlog of {0}, in {1}.{2}",
                settings,
                at.file().name(),
                afresh ? " There was no position to resume, so the mapped caches have been cleared." : "");
    }

    private void explain(Throwable failure, boolean hadPosition) {
        if (hadPosition && Diagnosis.isLostPosition(failure)) {
            lostPosition = bookmark.position();
            warnings.log(
                    "The binlog of %s does not go on from the saved position, so the mapped caches will be cleared: %s."
                            .formatted(settings, failure.getMessage()));
        } else {
            warnings.log("The binlog of %s can't be read, so changes are not evicted until it can: %s."
                    .formatted(settings, Diagnosis.of(failure)));
        }
    }
}
