package io.tieredcache.impl.engine;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Opens spans around loads and requests to Redis. */
public interface Tracing {
    Tracing NONE = new Tracing() {};

    /** One operation under way. */
    interface Span {
        Span NONE = new Span() {};

        /** The thread that began it goes on to other work. */
        default void leave() {}

        /** Called once, after {@link #leave}, on any thread; with null for success, or else the kind of failure. */
        default void end(@Nullable String failure) {}
    }

    /** Returns an executor whose tasks stay in the trace that this thread is in now. */
    default Executor following(Executor executor) {
        return executor;
    }

    default Span load(String cache, int keys) {
        return Span.NONE;
    }

    /** Also called for the node's own chores, which belong to no trace. */
    default Span redis(String operation, int calls) {
        return Span.NONE;
    }
}
