package io.tieredcache.impl.engine;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Starts one cache's renewals, one at a time per key, and backs off from those that fail. A refresh in the background
 * makes the whole call again, through all interceptors; its thread carries the {@link Renewal}, by which the cache knows to
 * load rather than answer.
 */
final class Renewals {
    static final int MOST_AT_ONCE = 64;
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int MOST_REMEMBERED = 100_000;
    /** After an attempt that found another node at work. */
    private static final long SHORT_PAUSE = Duration.ofMillis(250).toNanos();

    private static final long LONGEST_PAUSE = Duration.ofMinutes(1).toNanos();

    private final Cache cache;
    private final Map<Object, Attempt> attempts = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // one per cache; its values are removed
    private final ThreadLocal<@Nullable Renewal> carried = new ThreadLocal<>();

    /**
     * A key's last attempt.
     *
     * @param running null once it has ended
     * @param nextAt when another may start; for one that hangs, too
     */
    private record Attempt(@Nullable Renewal running, long nextAt, int failures) {
        boolean isOver(long now) {
            return now - nextAt >= 0;
        }
    }

    Renewals(Cache cache) {
        this.cache = cache;
    }

    /** Whether a hit on a due entry has anything to do: to start a renewal, or to wait for one. */
    boolean concerns(Object key) {
        Attempt last = attempts.get(key);
        boolean mayStart = last == null || last.isOver(System.nanoTime());
        return mayStart ? cache.node.refreshRoom.availablePermits() > 0 : softWait(key) != null;
    }

    /** Null where the caller takes the old value at once. */
    @Nullable
    Wait softWait(Object key) {
        Attempt last = attempts.get(key);
        Renewal running = last == null || last.failures() > 0 ? null : last.running();
        long nanos = running == null ? 0 : running.softDeadline - System.nanoTime();
        if (running != null && nanos > 0) {
            return new Wait(nanos, running.done);
        }
        // It may have ended just now.
        return last == null && !cache.settings.refresh().softTimeout().isZero() ? Wait.NONE : null;
    }

    /** Renews those that nobody is renewing. Returns the renewal if the caller has to load on its own thread, and end it. */
    @Nullable
    Renewal start(List<Lookup> due, Source source) {
        Renewal renewal = claim(due);
        List<Lookup> claimed = renewal.lookups();
        if (claimed.isEmpty()) {
            return null;
        }
        boolean handedOn = false;
        try {
            boolean loads = claimed.stream().anyMatch(lookup -> lookup.old);
            Source.Repeat repeat = loads ? source.repeat(Lookup.positions(claimed)) : null;
            if (!loads || repeat != null) {
                if (!cache.node.refreshRoom.tryAcquire()) {
                    return null;
                }
                handedOn = submit(renewal, repeat);
                if (handedOn || !loads) {
                    return null;
                }
            }
            handedOn = renewal.consult();
            return handedOn ? renewal : null;
        } finally {
            if (!handedOn) {
                renewal.end();
            }
        }
    }

    @Nullable
    Renewal ofThisThread() {
        return carried.get();
    }

    void ended(Renewal renewal, Object key, Renewal.State state) {
        attempts.computeIfPresent(key, (same, last) -> {
            if (last.running() != renewal) {
                // It hung for so long that another has taken its place.
                return last;
            }
            if (state == Renewal.State.RENEWED || attempts.size() > MOST_REMEMBERED) {
                return null;
            }
            int failures = state == Renewal.State.FAILED ? last.failures() + 1 : last.failures();
            long pause = state == Renewal.State.FAILED
                    ? Math.min(LONGEST_PAUSE, SHORT_PAUSE << Math.min(failures, 10))
                    : SHORT_PAUSE;
            return new Attempt(null, System.nanoTime() + pause, failures);
        });
    }

    /** Forgets the attempts of keys that are no longer read. */
    void sweep() {
        long now = System.nanoTime();
        attempts.values().removeIf(last -> last.isOver(last.failures() == 0 ? now : now - LONGEST_PAUSE));
    }

    void report(Throwable failure) {
        if (cache.isFirst("refresh " + failure.getClass().getName())) {
            LOG.log(
                    Level.WARNING,
                    "A refresh of cache " + cache.name() + " failed; callers get the old value.",
                    failure);
        }
    }

    private Renewal claim(List<Lookup> due) {
        Renewal renewal = new Renewal(cache);
        long now = System.nanoTime();
        long givenUpAt = now + cache.settings.longestLease().toNanos();
        for (Lookup lookup : due) {
            Attempt attempt = attempts.compute(
                    lookup.key,
                    (same, last) -> last == null || last.isOver(now)
                            ? new Attempt(renewal, givenUpAt, last == null ? 0 : last.failures())
                            : last);
            if (attempt.running() == renewal) {
                renewal.add(lookup);
            }
        }
        return renewal;
    }

    /** Without a call to repeat it runs none of the application's code, and only fetches. */
    private boolean submit(Renewal renewal, Source.@Nullable Repeat repeat) {
        try {
            if (repeat == null) {
                cache.node.chores().workers().execute(() -> run(renewal, null));
            } else {
                cache.node.background.run(() -> run(renewal, repeat), () -> leave(renewal));
            }
            return true;
        } catch (RuntimeException rejected) {
            cache.node.refreshRoom.release();
            return false;
        }
    }

    private void run(Renewal renewal, Source.@Nullable Repeat repeat) {
        try {
            if (repeat == null) {
                renewal.fetch();
            } else if (renewal.consultUntilSoftDeadline()) {
                call(renewal, repeat);
            }
        } catch (Exception e) {
            report(e);
        } finally {
            leave(renewal);
        }
    }

    private void leave(Renewal renewal) {
        cache.node.refreshRoom.release();
        renewal.end();
    }

    private void call(Renewal renewal, Source.Repeat repeat) throws Exception {
        carried.set(renewal);
        cache.beginDetour();
        try {
            repeat.run();
        } finally {
            carried.remove();
            cache.endDetour();
            if (renewal.hasUntaken()) {
                repeat.wentAstray();
            }
        }
    }
}
