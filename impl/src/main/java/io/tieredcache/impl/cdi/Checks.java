package io.tieredcache.impl.cdi;

import io.tieredcache.impl.config.Problems;
import jakarta.enterprise.inject.spi.BeanManager;

/** Runs the checks of a deployment so that one mistake does not hide the next. */
record Checks(BeanManager beans, Advisers advisers, Problems problems) {
    boolean isResolvable(Class<?> type) {
        return advisers.resolve(type, beans) != null;
    }

    /** Notes the mend that the step throws. */
    void run(Object where, Runnable step) {
        try {
            step.run();
        } catch (IllegalArgumentException e) {
            problems.add(where.toString(), String.valueOf(e.getMessage()));
        }
    }

    static void require(boolean sound, String mend) {
        if (!sound) {
            throw new IllegalArgumentException(mend);
        }
    }
}
