package io.tieredcache.servers.suite.data;

import static io.tieredcache.servers.suite.Loads.newKey;

import jakarta.annotation.Resource;
import jakarta.ejb.LocalBean;
import jakarta.ejb.Singleton;
import jakarta.ejb.Timeout;
import jakarta.ejb.Timer;
import jakarta.ejb.TimerConfig;
import jakarta.ejb.TimerService;
import java.io.Serializable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;

/** Runs the work in a timer's transaction. */
@Singleton
@LocalBean
public class TimerBoundary {
    private final Map<Serializable, FutureTask<Boolean>> due = new ConcurrentHashMap<>();

    @Resource
    TimerService timers;

    public Future<Boolean> schedule(BooleanSupplier work) {
        String id = newKey();
        FutureTask<Boolean> task = new FutureTask<>(work::getAsBoolean);
        due.put(id, task);
        timers.createSingleActionTimer(0, new TimerConfig(id, false));
        return task;
    }

    @Timeout
    void fire(Timer timer) {
        due.remove(timer.getInfo()).run();
    }

    /** Returns once the timer's transaction has ended, since it needs the bean's lock. */
    public void awaitIdle() {}
}
