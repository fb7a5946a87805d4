package io.tieredcache.cdc.mapping;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Logs what every row or every attempt would repeat once a minute at most. */
public final class Warnings {
    private static final System.Logger LOG = System.getLogger("io.tieredcache.cdc");
    private static final Duration PAUSE = Duration.ofMinutes(1);
    private static final int MOST_REMEMBERED = 1_000;

    private final Map<String, Long> loggedAt = new ConcurrentHashMap<>();

    public void log(String warning) {
        long now = System.nanoTime();
        Long last = loggedAt.get(warning);
        if (last == null || now - last > PAUSE.toNanos()) {
            if (loggedAt.size() >= MOST_REMEMBERED) {
                loggedAt.clear();
            }
            loggedAt.put(warning, now);
            LOG.log(Level.WARNING, "{0}", warning);
        }
    }
}
