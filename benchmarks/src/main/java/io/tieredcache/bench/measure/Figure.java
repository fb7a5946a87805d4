package io.tieredcache.bench.measure;

import java.util.Locale;

/** Something that a benchmark measures. */
public enum Figure {
    TIME("%s ns"),
    RATE("%s calls/s"),
    P99("p99 %s ms"),
    ALLOCATION("%s B allocated"),
    BARE_TIME("bare interceptor %s ns"),
    BARE_ALLOCATION("%s B allocated"),
    ROUND_TRIPS("%s round trips"),
    WORST("worst %s ms"),
    MEDIAN("median %s ms"),
    ENTRY_HEAP("%s B"),
    HEAP("%s MB of heap"),
    HEAP_SHARE("%s of the limit"),
    LOAD_SHARE("%s%% loads"),
    DEPLOYMENT("%s ms"),
    /** The share of an iteration for which the JIT compiler was at work. */
    COMPILING("%s");

    private final String pattern;

    Figure(String pattern) {
        this.pattern = pattern;
    }

    public boolean moreIsBetter() {
        return this == RATE;
    }

    public String format(double value) {
        String digits = value >= 100 ? "%,.0f" : value >= 10 ? "%.1f" : "%.2f";
        return pattern.formatted(String.format(Locale.ROOT, digits, value));
    }
}
