package io.tieredcache.cdc.cdi;

import io.tieredcache.impl.observe.Figure;
import java.util.List;

/** One node's figures at one moment. */
record Progress(long rows, long uncertain, long applied, long refused, long lagMillis, boolean reading) {

    static List<Figure<Progress>> ofChanges() {
        return List.of(
                Figure.counter("cdc.rows", "Changed rows of mapped tables", Progress::rows),
                Figure.counter(
                        "cdc.uncertain",
                        "Changes that cleared caches, since their keys were not certain",
                        Progress::uncertain),
                Figure.counter("cdc.messages.applied", "Messages applied", Progress::applied),
                Figure.counter("cdc.messages.refused", "Messages that can never be applied", Progress::refused));
    }

    static List<Figure<Progress>> ofBinlog() {
        return List.of(
                Figure.gauge(
                        "cdc.lag.milliseconds",
                        "Age of the oldest change in the binlog that may not have been evicted",
                        Progress::lagMillis),
                Figure.gauge(
                        "cdc.reading", "1 on the node that reads the binlog", progress -> progress.reading ? 1 : 0));
    }
}
