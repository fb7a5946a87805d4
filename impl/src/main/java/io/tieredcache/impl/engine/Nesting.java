package io.tieredcache.impl.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Knows which load a thread is in, and which caches' methods call which. */
final class Nesting {
    @SuppressWarnings("ThreadLocalUsage") // one per node; its values are unset
    private final ThreadLocal<@Nullable Frame> frames = new ThreadLocal<>();

    private final Map<Cache, Set<Cache>> callees = new ConcurrentHashMap<>();

    /** One call of a method. */
    static final class Frame {
        private final Cache cache;
        private final Object owner;
        private final @Nullable Frame outer;
        private final Set<Object> refreshed;
        private volatile boolean tainted;

        Frame(Cache cache, Object owner, @Nullable Frame outer, Set<Object> refreshed) {
            this.cache = cache;
            this.owner = owner;
            this.outer = outer;
            this.refreshed = refreshed;
        }

        /** Notes that a refusal or a fallback may be part of this result, and of those that it goes into. */
        void taint() {
            for (Frame frame = this; frame != null; frame = frame.outer) {
                frame.tainted = true;
            }
        }

        boolean isTainted() {
            return tainted;
        }

        /** Whether this call or one further out leads the flight, so that a call within it would wait for itself. */
        boolean leads(Flight flight) {
            return flight.isLedBy(owner) || (outer != null && outer.leads(flight));
        }

        /** Whether the key's old value, if it were served here, would be stored as the new one. */
        boolean refreshes(Cache target, Object key) {
            return (cache == target && refreshed.contains(key)) || (outer != null && outer.refreshes(target, key));
        }
    }

    @Nullable
    Frame current() {
        return frames.get();
    }

    /** The load that this thread is in, which is noted as a caller of the cache. */
    @Nullable
    Frame callerOf(Cache cache) {
        Frame frame = frames.get();
        if (frame != null) {
            callees.computeIfAbsent(frame.cache, first -> ConcurrentHashMap.newKeySet())
                    .add(cache);
        }
        return frame;
    }

    <T> T within(Frame frame, Callable<T> call) throws Exception {
        Frame before = frames.get();
        frames.set(frame);
        try {
            return call.call();
        } finally {
            frames.set(before);
        }
    }

    /** Whether the loads of this cache could be waiting for the caller's, so that queueing behind them might never end. */
    boolean closesCycle(Frame caller, Cache cache) {
        Set<Cache> seen = new HashSet<>(Set.of(cache));
        Deque<Cache> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            callees.getOrDefault(open.remove(), Set.of()).stream()
                    .filter(seen::add)
                    .forEach(open::add);
        }
        return seen.contains(caller.cache);
    }
}
