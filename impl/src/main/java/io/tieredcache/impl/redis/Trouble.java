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

    /** So that a server that comes and goes makes one episode. */
    private static final long CALM_NANOS = Duration.ofSeconds(1).toNanos();

    /** Lasting trouble is reported again and again; a command that was refused once may never be tried again. */
    private static final long LAPSE_NANOS = Duration.ofSeconds(30).toNanos();

    private final Map<Object, Long> sources = new ConcurrentHashMap<>();
    private final AtomicBoolean reported = new AtomicBoolean();
    private volatile long since;
    private volatile long lastSeen;

    void began(Object source, String what, @Nullable Throwable cause) {
        lastSeen = System.nanoTime();
        sources.put(source, lastSeen);
        if (!reported.get() && reported.compareAndSet(false, true)) {
            since = lastSeen;
            LOG.log(
                    Level.WARNING,
                    "Redis trouble: {0}{1}. Calls go on; evictions that fail are queued and replayed.",
                    what,
                    cause == null ? "" : " (" + reason(cause) + ")");
        }
    }

    void ended(Object source) {
        if (!sources.isEmpty()) {
            sources.remove(source);
        }
    }

    void review() {
        long now = System.nanoTime();
        sources.values().removeIf(reportedAt -> now - reportedAt > LAPSE_NANOS);
        if (!sources.isEmpty()) {
            lastSeen = now;
        } else if (now - lastSeen > CALM_NANOS && reported.compareAndSet(true, false)) {
            LOG.log(
                    Level.INFO,
                    "Redis trouble is over, after {0} s.",
                    Duration.ofNanos(lastSeen - since).toSeconds());
        }
    }

    private static String reason(Throwable cause) {
        // Jedis attaches the reason for a failed connect as a suppressed exception.
        Throwable detail = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
        // Redis quotes the arguments of a command that it does not know, which may be a password or a value.
        return String.valueOf(detail.getMessage()).replaceFirst("(?s),? with args beginning with.*", "");
    }
}
