package io.tieredcache.cdc.binlog;

import com.github.shyiko.mysql.binlog.event.EventData;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.TransactionPayloadEventData;
import com.github.shyiko.mysql.binlog.event.deserialization.DeleteRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer.CompatibilityMode;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer.EventDataWrapper;
import com.github.shyiko.mysql.binlog.event.deserialization.NullEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.TableMapEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.UpdateRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.event.deserialization.WriteRowsEventDataDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Has the library decode the events of mapped tables only. The others cost no time that way, and a column type that the
 * library does not know does no harm in them.
 */
final class Decoder {
    private static final int TABLE_ID_BYTES = 6;

    private final Map<Long, TableMapEventData> layout = new HashMap<>();
    private final EventDeserializer rows = new EventDeserializer();

    /** The body of a table map or of rows. Both start with the table's id. */
    @SuppressWarnings("serial") // never serialized
    static final class Undecoded implements EventData {
        private final byte[] bytes;

        Undecoded(ByteArrayInputStream body) throws IOException {
            bytes = body.read(body.available());
        }

        long tableId() throws IOException {
            return stream().readLong(TABLE_ID_BYTES);
        }

        /** A table map's database and table. */
        List<String> names() throws IOException {
            ByteArrayInputStream in = stream();
            in.readLong(TABLE_ID_BYTES + Short.BYTES);
            String database = in.readString(in.readInteger(1));
            in.readInteger(1);
            return List.of(database, in.readString(in.readInteger(1)));
        }

        private ByteArrayInputStream stream() {
            return new ByteArrayInputStream(bytes);
        }
    }

    Decoder() {
        rows.setCompatibilityMode(
                CompatibilityMode.CHAR_AND_BINARY_AS_BYTE_ARRAY,
                CompatibilityMode.INTEGER_AS_BYTE_ARRAY,
                CompatibilityMode.DATE_AND_TIME_AS_LONG,
                CompatibilityMode.INVALID_DATE_AND_TIME_AS_MIN_VALUE);
        rows.setEventDataDeserializer(EventType.WRITE_ROWS, new WriteRowsEventDataDeserializer(layout));
        rows.setEventDataDeserializer(EventType.UPDATE_ROWS, new UpdateRowsEventDataDeserializer(layout));
        rows.setEventDataDeserializer(EventType.DELETE_ROWS, new DeleteRowsEventDataDeserializer(layout));
        rows.setEventDataDeserializer(
                EventType.EXT_WRITE_ROWS,
                new WriteRowsEventDataDeserializer(layout).setMayContainExtraInformation(true));
        rows.setEventDataDeserializer(
                EventType.EXT_UPDATE_ROWS,
                new UpdateRowsEventDataDeserializer(layout).setMayContainExtraInformation(true));
        rows.setEventDataDeserializer(
                EventType.EXT_DELETE_ROWS,
                new DeleteRowsEventDataDeserializer(layout).setMayContainExtraInformation(true));
    }

    /** For the connection: it leaves table maps and rows {@link Undecoded}, and skips what is of no use here. */
    static EventDeserializer ofStream() {
        EventDeserializer stream = new EventDeserializer();
        for (EventType type : EventType.values()) {
            if (EventType.isRowMutation(type) || type == EventType.PARTIAL_UPDATE_ROWS_EVENT) {
                stream.setEventDataDeserializer(type, Undecoded::new);
            }
        }
        EventDataDeserializer<TableMapEventData> forTheLibrary = body -> new TableMapEventData();
        stream.setEventDataDeserializer(
                EventType.TABLE_MAP, new EventDataWrapper.Deserializer(forTheLibrary, Undecoded::new));
        // Decompressing would take native code, and a whole transaction's rows in the heap.
        stream.setEventDataDeserializer(EventType.TRANSACTION_PAYLOAD, body -> {
            TransactionPayloadEventData skipped = new TransactionPayloadEventData();
            skipped.setUncompressedEvents(new ArrayList<>());
            return skipped;
        });
        for (EventType type : List.of(
                EventType.GTID,
                EventType.GTID_TAGGED,
                EventType.PREVIOUS_GTIDS,
                EventType.MARIADB_GTID_LIST,
                EventType.BINLOG_CHECKPOINT,
                EventType.ROWS_QUERY,
                EventType.ANNOTATE_ROWS)) {
            stream.setEventDataDeserializer(type, new NullEventDataDeserializer());
        }
        return stream;
    }

    TableMapEventData tableMap(Undecoded body) throws IOException {
        return new TableMapEventDataDeserializer().deserialize(body.stream());
    }

    /** Gives null for a type of event that the library can't read. */
    EventData rows(EventType type, Undecoded body, TableMapEventData table) throws IOException {
        layout.clear();
        layout.put(table.getTableId(), table);
        return rows.getEventDataDeserializer(type).deserialize(body.stream());
    }
}
