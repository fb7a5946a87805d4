package io.tieredcache.impl.engine;

/** Runs a task on another thread, as the present caller. */
public interface Delegate {
    /** If the container refuses the caller's context there, as it does while the application starts or stops, runs the other. */
    void run(Runnable task, Runnable ifRefused);
}
