package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figure;
import java.math.BigDecimal;
import java.util.function.Predicate;

/** What a row must show. */
public record Target(String text, Predicate<Outcome> test) {
    public static Target timesPeer(double factor, String peer) {
        return new Target(
                BigDecimal.valueOf(factor).stripTrailingZeros().toPlainString() + "× " + peer,
                outcome -> outcome.ratio() >= factor);
    }

    public static Target atMost(Figure figure, double limit, String text) {
        return new Target(text, outcome -> outcome.ours(figure) <= limit);
    }

    public static Target overFloor(Figure figure, double margin, String text) {
        return new Target(text, outcome -> outcome.ours(figure) <= outcome.floor(figure) + margin);
    }

    public static Target shareOfFloor(double share, String text) {
        return new Target(text, outcome -> outcome.ours(Figure.RATE) >= share * outcome.floor(Figure.RATE));
    }

    public Target or(Target other) {
        return new Target(text + ", or " + other.text, test.or(other.test));
    }
}
