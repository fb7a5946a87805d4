package io.tieredcache.it.history;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/** What the histories of one run have left to do between them. The first violation ends it. */
final class Budget {
    private static final int MOST_VIOLATIONS = 10;

    private final long leastOperations;
    private final int faults;
    private final AtomicLong operations = new AtomicLong();
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private int faultsTaken;

    Budget(long leastOperations, int faults) {
        this.leastOperations = leastOperations;
        this.faults = faults;
    }

    void spendOperations(int count) {
        operations.addAndGet(count);
    }

    /** Returns whether to inject another fault. They go on for as long as the operations do. */
    synchronized boolean takeFault() {
        if (isBroken() || (faultsTaken >= faults && operations.get() >= leastOperations)) {
            return false;
        }
        faultsTaken++;
        return true;
    }

    synchronized void violation(String text) {
        if (violations.size() < MOST_VIOLATIONS) {
            violations.add(text);
        }
    }

    boolean isBroken() {
        return !violations.isEmpty();
    }

    List<String> violations() {
        return violations;
    }

    synchronized String spent() {
        return String.format(
                Locale.ROOT,
                "%,d operations, %d faults, %d violations",
                operations.get(),
                faultsTaken,
                violations.size());
    }
}
