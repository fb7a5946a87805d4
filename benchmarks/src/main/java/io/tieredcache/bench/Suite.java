package io.tieredcache.bench;

import io.tieredcache.bench.measure.Figure;
import io.tieredcache.bench.measure.ServerHit;
import io.tieredcache.bench.report.Pace;
import io.tieredcache.bench.report.Row;
import io.tieredcache.bench.report.Workload;
import java.util.List;
import java.util.Locale;

/** The commands of {@code scripts/bench} that this module serves. Each has one table in the manual. */
enum Suite {
    PEERS,
    WIDE,
    SERVER;

    List<Row> rows() {
        return switch (this) {
            case PEERS -> PeerRows.all();
            case WIDE -> WideRows.all();
            case SERVER ->
                List.of(Row.of(
                        "liberty",
                        "Local hit, immutable value, in a servlet request on Open Liberty",
                        Workload.of(ServerHit.class, Pace.once()),
                        Figure.TIME,
                        Figure.ALLOCATION,
                        Figure.BARE_TIME,
                        Figure.BARE_ALLOCATION));
        };
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
