package io.tieredcache.impl.engine;

import io.tieredcache.impl.config.CacheSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bounds one cache's loads on this node, in number and in rate. The rest queue, first come first served.
 *
 * <p>A load may wait for another of the same cache in a way that {@link Nesting} can't see, through a thread of its own.
 * So when no load has ended for {@code lock-wait}, the gate opens one extra lane, until a load in a regular one ends. That
 * lane takes the newest waiter, since an inner call always comes after its outer one, but none that gives up by itself.
 */
final class Gate {
    private static final long NANOS_PER_SECOND = TimeUnit.SECONDS.toNanos(1);
    /** What an idle gate saves up of its rate. */
    private static final long BURST_NANOS = NANOS_PER_SECOND / 10;

    private final Supplier<CacheSettings> settings;
    private final Deque<Place> queue = new ArrayDeque<>();
    private int running;
    private int extraLanes;
    private int inExtraLanes;
    private long progressAt;
    private long nextStartAt = System.nanoTime() - BURST_NANOS;

    /** One load's place in the queue, and then among those that run. */
    final class Place {
        private volatile boolean admitted;
        private boolean givesUp;
        private boolean extra;
        private boolean left;
        private @Nullable CompletableFuture<?> changed;

        boolean isAdmitted() {
            if (!admitted) {
                dispatch();
            }
            return admitted;
        }

        /** The head of the queue keeps the time for all. */
        Wait waitForTurn() {
            // The load ahead may have ended before this place was taken.
            dispatch();
            synchronized (Gate.this) {
                if (admitted) {
                    return Wait.NONE;
                }
                changed = new CompletableFuture<>();
                // A lane may have come free before this place joined the queue, and then no signal will come.
                long dueAt = hasFreeLane() ? nextStartAt : progressAt + stallNanos();
                return new Wait(queue.peekFirst() == this ? dueAt - System.nanoTime() : Long.MAX_VALUE, changed);
            }
        }

        /** May be called twice. */
        void leave() {
            synchronized (Gate.this) {
                if (left) {
                    return;
                }
                left = true;
                if (!admitted) {
                    queue.remove(this);
                } else {
                    progressAt = System.nanoTime();
                    running -= extra ? 0 : 1;
                    inExtraLanes -= extra ? 1 : 0;
                    extraLanes = extra ? extraLanes : 0;
                }
            }
            dispatch(true);
        }
    }

    Gate(Supplier<CacheSettings> settings) {
        this.settings = settings;
    }

    /** A place that is admitted at once, or null. */
    synchronized @Nullable Place tryEnter() {
        CacheSettings.Limits limits = settings.get().limits();
        if (!queue.isEmpty() || running >= limits.concurrent() || !takeStart(limits)) {
            return null;
        }
        running++;
        Place place = new Place();
        place.admitted = true;
        return place;
    }

    /** A place in the queue, or null if that is full. Takes whether the caller has a fallback to give up for. */
    synchronized @Nullable Place enqueue(boolean givesUp) {
        if (queue.size() >= settings.get().limits().queued()) {
            return tryEnter();
        }
        if (queue.isEmpty()) {
            progressAt = System.nanoTime();
        }
        Place place = new Place();
        place.givesUp = givesUp;
        queue.add(place);
        return place;
    }

    synchronized int queueLength() {
        return queue.size();
    }

    /** For when the limits have changed. */
    void review() {
        synchronized (this) {
            nextStartAt = System.nanoTime();
        }
        dispatch(true);
    }

    private void dispatch() {
        dispatch(false);
    }

    private void dispatch(boolean wakeHead) {
        List<CompletableFuture<?>> signals = new ArrayList<>(0);
        synchronized (this) {
            CacheSettings.Limits limits = settings.get().limits();
            boolean moved = wakeHead;
            while (!queue.isEmpty()) {
                if (!hasFreeLane() && System.nanoTime() - progressAt >= stallNanos()) {
                    progressAt = System.nanoTime();
                    extraLanes = inExtraLanes + 1;
                }
                if (!hasFreeLane()) {
                    break;
                }
                boolean extra = running >= limits.concurrent();
                Place next = extra ? newestThatStays() : queue.getFirst();
                if (next == null) {
                    extraLanes = 0;
                }
                if (next == null || !takeStart(limits)) {
                    break;
                }
                queue.remove(next);
                next.extra = extra;
                next.admitted = true;
                running += extra ? 0 : 1;
                inExtraLanes += extra ? 1 : 0;
                progressAt = System.nanoTime();
                takeSignal(next, signals);
                moved = true;
            }
            if (queue.isEmpty()) {
                extraLanes = 0;
            } else if (moved) {
                takeSignal(queue.getFirst(), signals);
            }
        }
        signals.forEach(signal -> signal.complete(null));
    }

    private @Nullable Place newestThatStays() {
        for (Iterator<Place> places = queue.descendingIterator(); places.hasNext(); ) {
            Place place = places.next();
            if (!place.givesUp) {
                return place;
            }
        }
        return null;
    }

    private boolean hasFreeLane() {
        return running < settings.get().limits().concurrent() || inExtraLanes < extraLanes;
    }

    private static void takeSignal(Place place, List<CompletableFuture<?>> signals) {
        if (place.changed != null) {
            signals.add(place.changed);
            place.changed = null;
        }
    }

    private boolean takeStart(CacheSettings.Limits limits) {
        if (limits.perSecond() == Integer.MAX_VALUE) {
            return true;
        }
        long now = System.nanoTime();
        if (nextStartAt - now > 0) {
            return false;
        }
        nextStartAt = Markers.later(nextStartAt, now - BURST_NANOS) + NANOS_PER_SECOND / limits.perSecond();
        return true;
    }

    private long stallNanos() {
        return settings.get().lockWait().toNanos();
    }
}
