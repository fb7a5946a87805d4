package io.tieredcache.impl.engine;

import io.tieredcache.impl.value.Snapshot;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** How a {@link Flight} ends for those who wait on it. */
sealed interface Outcome {

    /**
     * A value.
     *
     * @param validAt a {@link System#nanoTime()} at or after which it was the true one, so it suits any caller that came
     *     before then
     * @param current whether no eviction is known to have overtaken it, so it suits the others too
     * @param old whether its refresh is due
     * @param counter counts a call that it answers
     */
    record Served(Snapshot value, long validAt, boolean current, boolean old, LongAdder counter) implements Outcome {}

    /** The method threw, when it was called for these keys. */
    record Failed(Exception cause, Object origin, List<Object> keys) implements Outcome {}

    /** There is nothing to hand on. */
    enum Empty implements Outcome {
        /** The waiters start over. */
        RETRY,
        /** The load was refused, and so are its waiters. */
        REFUSED,
        /** The result must not or can't be shared, so each waiter calls the method itself. */
        PRIVATE
    }
}
