package io.tieredcache.bench.measure;

import java.util.function.LongFunction;

/** Reads keys that no tier has. The loader returns at once. */
@SuppressWarnings("NullAway.Init")
public class ColdMiss extends Loop {
    private LongFunction<Object> reader;

    @Override
    void prepare() {
        reader = startNode().reader();
    }

    @Override
    Object call(Caller caller) {
        return reader.apply(caller.nextFreshId());
    }

    @Override
    void verify() {
        check(loads() == calls(), loads() + " of " + calls() + " calls were loads");
        // Its start also gives a peer that stores in the background the time to finish.
        LongFunction<Object> otherNode = startNode().reader();
        long[] lastIds = Caller.lastFreshIds();
        resetCounts();
        for (long id : lastIds) {
            checkValue(id, otherNode.apply(id));
        }
        check(loads() == 0, "Redis lacks " + loads() + " of the values that were loaded last");
    }
}
