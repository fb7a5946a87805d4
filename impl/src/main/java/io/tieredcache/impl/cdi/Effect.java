package io.tieredcache.impl.cdi;

import org.jspecify.annotations.Nullable;

/** What one writing annotation does around a call. */
interface Effect {

    /** Works out what it can from the arguments, and changes nothing yet. */
    Pending prepare(@Nullable Object[] arguments, boolean asynchronous);

    /** The effect on one call. */
    interface Pending {
        /** Takes false where a put can only evict. */
        void begin(boolean mayPut);

        /** Takes the value or an {@link Absent}; null if the method threw. */
        void end(@Nullable Object result);

        /** Ends a call outside a transaction that gave no result, and leaves Redis to the background. */
        void abandon();
    }
}
