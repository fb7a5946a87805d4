package io.tieredcache.demo;

import java.time.Duration;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** What the demo prints, and whether each of its claims held. */
public final class Transcript {
    private int steps;
    private int claims;
    private int failures;

    public void step(String title) {
        System.out.printf(Locale.ROOT, "%n%d. %s%n", ++steps, title);
    }

    void note(String text) {
        System.out.println("          " + text);
    }

    void time(String what, double millis) {
        note(String.format(Locale.ROOT, "%s: %.2f ms", what, millis));
    }

    public void verify(boolean holds, String claim) {
        claims++;
        if (!holds) {
            failures++;
        }
        System.out.println((holds ? "   ok     " : "   FAILED ") + claim);
    }

    public void expect(String what, long expected, long actual) {
        verify(actual == expected, what + ": " + actual + (actual == expected ? "" : ", expected " + expected));
    }

    /** Tells whether the condition comes true in time. */
    static boolean within(Duration limit, BooleanSupplier condition) {
        return within(limit, Duration.ofMillis(1), condition);
    }

    static boolean within(Duration limit, Duration interval, BooleanSupplier condition) {
        try {
            Awaitility.await()
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(interval)
                    .atMost(limit)
                    .until(condition::getAsBoolean);
            return true;
        } catch (ConditionTimeoutException e) {
            return false;
        }
    }

    public boolean passed() {
        return failures == 0;
    }

    public String verdict() {
        return passed() ? "All " + claims + " checks passed." : failures + " of " + claims + " checks FAILED.";
    }
}
