package io.tieredcache.cdc.message;

import static java.util.Objects.requireNonNullElse;

import io.tieredcache.cdc.mapping.Cells;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Image;
import io.tieredcache.cdc.mapping.Rule;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Statement;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The value of a Debezium record as Kafka Connect's JSON converter writes it, with or without its schema. */
final class DebeziumFormat {
    private static final String MEND =
            "check its name and the connector's column filter, and that the database logs whole"
                    + " rows (binlog_row_image=FULL, or REPLICA IDENTITY FULL)";
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final int MOST_DECIMAL_DIGITS = 100;

    private DebeziumFormat() {}

    static boolean recognizes(Fields message) {
        return (message.has("schema") && message.has("payload"))
                || (message.has("source") && (message.has("op") || isSchemaChange(message)))
                || isMarker(message);
    }

    static void read(Fields message, Rules rules, Evictions evictions) {
        boolean wrapped = message.has("payload");
        Fields event = wrapped ? message.object("payload") : message;
        if (event == null || isMarker(event)) {
            return;
        }
        Fields source = event.object("source");
        if (source == null) {
            throw new RefusalException("it lacks \"source\"; remove the connector's ExtractNewRecordState transform");
        }
        if (isSchemaChange(event)) {
            Statement.apply(event.text("ddl"), rules, evictions);
            rules.clear(rules.of(source.text("table"), source.text("db"), source.text("schema")), evictions);
        } else if (!event.requiredText("op").equals("m")) {
            Fields schema = requireNonNullElse(wrapped ? message.object("schema") : null, Fields.NONE);
            readChange(event, source, schema, rules, evictions);
        }
    }

    private static void readChange(Fields event, Fields source, Fields schema, Rules rules, Evictions evictions) {
        List<Rule> ofTable = rules.of(source.requiredText("table"), source.text("db"), source.text("schema"));
        String database = source.text(source.text("schema").isEmpty() ? "db" : "schema");
        Image before = image(database, event.object("before"), field(schema, "before"));
        Image after = image(database, event.object("after"), field(schema, "after"));
        Image[] images = switch (event.text("op")) {
            case "c", "r" -> new Image[] {after};
            case "u" -> new Image[] {before, after.over(before)};
            case "d" -> new Image[] {before};
            case "t" -> new Image[0];
            default -> throw new RefusalException("its \"op\" is none of c, r, u, d, t and m");
        };
        if (images.length == 0) {
            rules.clear(ofTable, evictions);
        } else if (!ofTable.isEmpty()) {
            rules.changed(ofTable, evictions, images);
        }
    }

    private static boolean isSchemaChange(Fields event) {
        return event.has("ddl") || event.has("tableChanges");
    }

    /** A heartbeat, or the beginning or end of a transaction. */
    private static boolean isMarker(Fields event) {
        return event.values().keySet().equals(Set.of("ts_ms")) || (event.has("status") && event.has("event_count"));
    }

    private static Image image(String database, @Nullable Fields row, Fields schema) {
        return row == null
                ? Image.empty(database, MEND)
                : new Image(database, column -> cell(row.column(column), field(schema, column)), MEND);
    }

    private static Fields field(Fields struct, String name) {
        return struct.objects("fields").stream()
                .filter(field -> field.text("field").equalsIgnoreCase(name))
                .findFirst()
                .orElse(Fields.NONE);
    }

    private static @Nullable Object cell(@Nullable Object value, Fields schema) {
        if (value == null || value == Image.MISSING || UNAVAILABLE.equals(value)) {
            return value == null ? null : Image.MISSING;
        }
        if (value instanceof Fields scaled && scaled.has("scale")) {
            return decimal(scaled.text("value"), scaled.column("scale"));
        }
        String name = schema.text("name");
        if (name.equals("org.apache.kafka.connect.data.Decimal") && value instanceof String unscaled) {
            return decimal(
                    unscaled,
                    requireNonNullElse(schema.object("parameters"), Fields.NONE).column("scale"));
        }
        if (name.endsWith(".Date") && value instanceof BigDecimal day) {
            return LocalDate.ofEpochDay(day.longValueExact());
        }
        if (name.contains("Time") || name.endsWith(".Bits")) {
            return new Cells.Opaque("a time or bits");
        }
        return schema.text("type").equals("bytes") && value instanceof String base64
                ? Base64.getDecoder().decode(base64)
                : value;
    }

    private static Object decimal(String unscaled, @Nullable Object scale) {
        int places = Integer.parseInt(String.valueOf(scale));
        return unscaled.length() > MOST_DECIMAL_DIGITS || Math.abs((long) places) > MOST_DECIMAL_DIGITS
                ? new Cells.Opaque("a very large number")
                : new BigDecimal(new BigInteger(Base64.getDecoder().decode(unscaled)), places);
    }
}
