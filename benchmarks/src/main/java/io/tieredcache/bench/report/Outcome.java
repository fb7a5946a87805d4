package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figure;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row with the measurements of those of its trials that ran. A figure that is missing reads as NaN. */
public final class Outcome {
    private final Row row;
    private final Map<Trial, Measurement> measured;

    Outcome(Row row, Map<Trial, Measurement> measured) {
        this.row = row;
        this.measured = Map.copyOf(measured);
    }

    public double ours(Figure figure) {
        return figure(row.ours(), figure);
    }

    public double floor(Figure figure) {
        return figure(row.floor(), figure);
    }

    /** Returns a figure of the peer that is best by the row's first figure. */
    public double fastestPeer(Figure figure) {
        return figure(rankedPeers().stream().findFirst().orElse(null), figure);
    }

    /** Returns how many times as fast as the fastest peer TieredCache is. */
    public double ratio() {
        Figure figure = row.figures().get(0);
        return figure.moreIsBetter() ? ours(figure) / fastestPeer(figure) : fastestPeer(figure) / ours(figure);
    }

    Row row() {
        return row;
    }

    public boolean isComplete() {
        return measured.keySet().containsAll(row.trials());
    }

    List<Trial> rankedPeers() {
        Figure figure = row.figures().get(0);
        Comparator<Trial> ascending = Comparator.comparingDouble(peer -> figure(peer, figure));
        return row.peers().stream()
                .filter(measured::containsKey)
                .sorted(figure.moreIsBetter() ? ascending.reversed() : ascending)
                .toList();
    }

    String describe(Trial trial) {
        Measurement measurement = measured.get(trial);
        return measurement == null ? "" : measurement.describe(row.figures());
    }

    String describeRatio() {
        return Double.isNaN(ratio()) ? "" : String.format(Locale.ROOT, "%.2f×", ratio());
    }

    List<String> verdicts() {
        return row.targets().stream()
                .map(target -> target.text() + ": " + verdict(target))
                .toList();
    }

    /** Returns the row's id, ratio and verdict on one line. */
    public String summary() {
        long missed = row.targets().stream()
                .filter(target -> !target.test().test(this))
                .count();
        String verdict = row.targets().isEmpty() ? "" : !isComplete() ? "not judged" : missed == 0 ? "met" : "missed";
        return "%-24s %7s  %-10s  %s".formatted(row.id(), describeRatio(), verdict, describe(row.ours()));
    }

    private String verdict(Target target) {
        if (!isComplete()) {
            return "not judged";
        }
        return target.test().test(this) ? "met" : "missed";
    }

    private double figure(@Nullable Trial trial, Figure figure) {
        Measurement measurement = trial == null ? null : measured.get(trial);
        return measurement == null ? Double.NaN : measurement.get(figure);
    }
}
