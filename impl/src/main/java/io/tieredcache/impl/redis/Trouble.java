package io.tieredcache.impl.redis;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Sums up all that is wrong with Redis into one log line when trouble starts and one when it ends. */
final class Trouble {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");

    /** So that a server that comes and goes makes one episode. Trouble that came back soon must stay away for a lapse. */
    private static final long CALM_NANOS = Duration.ofSeconds(1).toNanos();

    /** Lasting trouble is reported again and again; a command that was refused once may never be tried again. */
    private static final long LAPSE_NANOS = Duration.ofSeconds(30).toNanos();

    private final String subject;
    private final String consequence;
    private final Map<Object, Long> sources = new ConcurrentHashMap<>();
    private final AtomicBoolean reported = new AtomicBoolean();
    private volatile long since;
    private volatile long lastSeen = System.nanoTime() - 2 * LAPSE_NANOS;
    private volatile boolean relapsed;

    Trouble() {
        this("Redis", "Calls go on; evictions that fail are queued and replayed.");
    }

    private Trouble(String subject, String consequence) {
        this.subject = subject;
        this.consequence = consequence;
    }

    /** A sentinel may be dead for weeks without harm, and must not hide an outage meanwhile. */
    static Trouble ofSentinels() {
        return new Trouble("Sentinel", "Failovers are followed as long as one sentinel answers.");
    }

    void began(Object source, String what, @Nullable Throwable cause) {
        long now = System.nanoTime();
        long calm = now - lastSeen;
        lastSeen = now;
        sources.put(source, now);
        if (!reported.get() && reported.compareAndSet(false, true)) {
            since = now;
            relapsed = calm < LAPSE_NANOS;
            LOG.log(
                    Level.WARNING,
                    "{0} trouble: {1}{2}. {3}",
                    subject,
                    what,
                    cause == null ? "" : " (" + reason(cause) + ")",
                    consequence);
        }
    }

    void ended(Object source) {
        if (sources.isEmpty()) {
            return;
        }
        sources.remove(source);
        if (source == Script.STORE) {
            // A server that stores takes rarer commands again too, which nobody may try for a long time.
            sources.keySet().removeIf(command -> command instanceof Enum);
        }
    }

    void review() {
        long now = System.nanoTime();
        sources.values().removeIf(reportedAt -> now - reportedAt > LAPSE_NANOS);
        if (!sources.isEmpty()) {
            lastSeen = now;
        } else if (now - lastSeen > (relapsed ? LAPSE_NANOS : CALM_NANOS) && reported.compareAndSet(true, false)) {
            LOG.log(
                    Level.INFO,
                    "{0} trouble is over, after {1} s.",
                    subject,
                    Duration.ofNanos(lastSeen - since).toSeconds());
        }
    }

    private static String reason(Throwable cause) {
        // Jedis attaches the reason for a failed connect as a suppressed exception.
        Throwable detail = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        // Redis quotes the arguments of a command that it does not know, which may be a password or a value.
        return String.valueOf(detail.getMessage())
                .replaceFirst("(?s),? with args beginning with.*| script: \\p{XDigit}{40}.*", "")
                .replaceFirst("\\.$", "");
    }
}
