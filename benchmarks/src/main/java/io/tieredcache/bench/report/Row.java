package io.tieredcache.bench.report;

import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.subject.Library;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of a table.
 *
 * @param figures what it shows; the first ranks the peers and gives the ratio
 * @param floor the least work that would do, or TieredCache's plain hit
 */
public record Row(
        String id,
        String work,
        List<Figure> figures,
        Trial ours,
        List<Trial> peers,
        @Nullable Trial floor,
        List<Target> targets) {
    public static Row of(String id, String work, Workload workload, Figure... figures) {
        return new Row(id, work, List.of(figures), workload.by(Library.OURS), List.of(), null, List.of());
    }

    public Row beside(Library... libraries) {
        return beside(ours.workload().byEach(libraries));
    }

    public Row beside(List<Trial> others) {
        return new Row(id, work, figures, ours, others, floor, targets);
    }

    public Row aboveFloor() {
        return above(ours.workload().by(Library.FLOOR));
    }

    public Row above(Trial least) {
        return new Row(id, work, figures, ours, peers, least, targets);
    }

    public Row toMeet(Target... all) {
        return new Row(id, work, figures, ours, peers, floor, List.of(all));
    }

    public List<Trial> trials() {
        return Stream.of(Stream.of(ours), peers.stream(), Stream.ofNullable(floor))
                .flatMap(part -> part)
                .toList();
    }

    String nameOf(Trial trial) {
        return trial.library() == Library.OURS && trial.equals(floor)
                ? "plain hit"
                : trial.library().title();
    }
}
