package io.tieredcache.cdc.cdi;

import io.tieredcache.cdc.binlog.BinlogReader;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Warnings;
import io.tieredcache.cdc.message.Inbox;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.cdi.Deployment;
import io.tieredcache.impl.observe.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Change data capture as it runs on one node. */
final class Capture {
    final Inbox inbox;
    private final Rules rules;
    private final @Nullable BinlogReader reader;

    Capture(CdcSettings settings, CacheDirectory directory, Deployment deployment) {
        Warnings warnings = new Warnings();
        rules = new Rules(settings.rules, warnings);
        inbox = new Inbox(
                deployment.node(), directory, rules, warnings, settings.maxMessageBytes, settings.messageWait);
        reader = settings.binlog == null ? null : new BinlogReader(deployment.node(), settings.binlog, rules, warnings);
        deployment.observers().publish(figures(), Map.of(), () -> this);
        if (reader != null) {
            reader.start();
        }
    }

    void close() {
        inbox.close();
        if (reader != null) {
            reader.close();
        }
    }

    private List<Figure<Capture>> figures() {
        List<Figure<Capture>> figures = new ArrayList<>(List.of(
                Figure.counter("cdc.rows", "Changed rows of mapped tables", same -> rules.rowCount()),
                Figure.counter(
                        "cdc.uncertain",
                        "Changes that cleared caches, since their keys were not certain",
                        same -> rules.uncertainCount()),
                Figure.counter("cdc.messages.applied", "Messages applied", same -> inbox.appliedCount()),
                Figure.counter(
                        "cdc.messages.refused", "Messages that can never be applied", same -> inbox.refusedCount())));
        BinlogReader binlog = reader;
        if (binlog != null) {
            figures.add(Figure.gauge(
                    "cdc.lag.milliseconds",
                    "Age of the oldest change in the binlog that may not have been evicted",
                    same -> binlog.lag().toMillis()));
            figures.add(Figure.gauge(
                    "cdc.reading", "1 on the node that reads the binlog", same -> binlog.isReading() ? 1 : 0));
        }
        return figures;
    }
}
