package io.tieredcache.bench;

import io.tieredcache.bench.report.Row;
import java.util.List;
import java.util.Locale;

/** The commands of {@code scripts/bench} that this module serves. Each has one table in the manual. */
enum Suite {
    PEERS;

    List<Row> rows() {
        return switch (this) {
            case PEERS -> PeerRows.all();
        };
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
