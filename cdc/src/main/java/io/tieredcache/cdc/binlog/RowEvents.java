package io.tieredcache.cdc.binlog;

import com.github.shyiko.mysql.binlog.event.DeleteRowsEventData;
import com.github.shyiko.mysql.binlog.event.EventData;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.UpdateRowsEventData;
import com.github.shyiko.mysql.binlog.event.WriteRowsEventData;
import io.tieredcache.cdc.binlog.Decoder.Undecoded;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Image;
import io.tieredcache.cdc.mapping.Rule;
import io.tieredcache.cdc.mapping.Rules;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one transaction's table maps and rows into evictions. */
final class RowEvents {
    private final Rules rules;
    private final Decoder decoder = new Decoder();
    private final Map<Long, Table> tables = new HashMap<>();

    /** The layout is null for a table without rules, and for one that can't be decoded. */
    private record Table(List<Rule> rules, @Nullable Layout layout) {}

    RowEvents(Rules rules) {
        this.rules = rules;
    }

    void tableMap(Undecoded body, ServerFacts server) throws IOException {
        List<String> names = body.names();
        List<Rule> ofTable = rules.of(names.get(1), names.get(0));
        Layout layout;
        try {
            layout = ofTable.isEmpty() ? null : new Layout(decoder.tableMap(body), server);
        } catch (IOException | RuntimeException unknownType) {
            layout = null;
        }
        tables.put(body.tableId(), new Table(ofTable, layout));
    }

    void rows(EventType type, Undecoded body, Evictions evictions) throws IOException {
        Table table = tables.get(body.tableId());
        if (table == null) {
            rules.uncertain(rules.all(), evictions, "the log has rows of a table that it does not describe");
        } else if (!table.rules.isEmpty() && !read(type, body, table, evictions)) {
            rules.uncertain(
                    table.rules,
                    evictions,
                    type == EventType.PARTIAL_UPDATE_ROWS_EVENT
                            ? "its rows are partial; set binlog_row_value_options=''"
                            : "its rows can't be decoded, as with a COMPRESSED column");
        }
    }

    void endOfTransaction() {
        tables.clear();
    }

    private boolean read(EventType type, Undecoded body, Table table, Evictions evictions) {
        Layout layout = table.layout;
        if (layout == null) {
            return false;
        }
        EventData event;
        try {
            event = decoder.rows(type, body, layout.table());
        } catch (IOException | RuntimeException unknownType) {
            return false;
        }
        if (event instanceof WriteRowsEventData inserted) {
            inserted.getRows()
                    .forEach(row ->
                            rules.changed(table.rules, evictions, layout.image(inserted.getIncludedColumns(), row)));
        } else if (event instanceof DeleteRowsEventData deleted) {
            deleted.getRows()
                    .forEach(row ->
                            rules.changed(table.rules, evictions, layout.image(deleted.getIncludedColumns(), row)));
        } else if (event instanceof UpdateRowsEventData updated) {
            updated.getRows().forEach(row -> {
                Image before = layout.image(updated.getIncludedColumnsBeforeUpdate(), row.getKey());
                Image after = layout.image(updated.getIncludedColumns(), row.getValue());
                rules.changed(table.rules, evictions, before, after.over(before));
            });
        }
        return event != null;
    }
}
