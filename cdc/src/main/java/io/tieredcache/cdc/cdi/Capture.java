package io.tieredcache.cdc.cdi;

import io.tieredcache.cdc.binlog.BinlogReader;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Warnings;
import io.tieredcache.cdc.message.Inbox;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.cdi.Deployment;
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
        deployment.observers().publish(Progress.ofChanges(), Map.of(), this::progress);
        if (reader != null) {
            deployment.observers().publish(Progress.ofBinlog(), Map.of(), this::progress);
            reader.start();
        }
    }

    void close() {
        inbox.close();
        if (reader != null) {
            reader.close();
        }
    }

    private Progress progress() {
        return new Progress(
                rules.rowCount(),
                rules.uncertainCount(),
                inbox.appliedCount(),
                inbox.refusedCount(),
                reader == null ? 0 : reader.lag().toMillis(),
                reader != null && reader.isReading());
    }
}
