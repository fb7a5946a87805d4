package io.tieredcache.cdc.message;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.tieredcache.cdc.mapping.Cells;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Image;
import io.tieredcache.cdc.mapping.Rule;
import io.tieredcache.cdc.mapping.Rules;
import io.tieredcache.cdc.mapping.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Canal's flat message: rows of text in {@code data}, and for an update their changed columns' old values in {@code old}. */
final class CanalFormat {
    private static final Set<String> ROW_CHANGES = Set.of("INSERT", "UPDATE", "DELETE");
    private static final Pattern BINARY = Pattern.compile("(var)?binary|(tiny|medium|long)?blob");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final String MEND = "check its name, Canal's field filter and binlog_row_image=FULL";

    private CanalFormat() {}

    static boolean recognizes(Fields message) {
        return message.has("type") && (message.has("isDdl") || message.has("pkNames") || message.has("mysqlType"));
    }

    static void read(Fields message, Rules rules, Evictions evictions) {
        String type = message.requiredText("type").toUpperCase(Locale.ROOT);
        String database = message.text("database");
        List<Fields> rows = message.objects("data");
        if (message.flag("isDdl") || (rows.isEmpty() && !ROW_CHANGES.contains(type))) {
            readStatement(message, type, rules, evictions);
            return;
        }
        List<Rule> ofTable = rules.of(message.requiredText("table"), database);
        List<Fields> olds = message.objects("old");
        Fields types = requireNonNullElse(message.object("mysqlType"), Fields.NONE);
        if (ofTable.isEmpty()) {
            return;
        }
        if (rows.isEmpty()) {
            rules.uncertain(ofTable, evictions, "Canal's message has no rows; set binlog_format=ROW");
        }
        Map<String, String> typeNames = new HashMap<>();
        Function<String, String> typeOf = column -> typeNames.computeIfAbsent(column, name -> typeName(types, name));
        for (int i = 0; i < rows.size(); i++) {
            Image row = image(database, rows.get(i), typeOf);
            if (!type.equals("UPDATE")) {
                rules.changed(ofTable, evictions, row);
            } else if (olds.size() == rows.size()) {
                rules.changed(
                        ofTable, evictions, image(database, olds.get(i), typeOf).over(row), row);
            } else {
                rules.changed(ofTable, evictions, Image.empty(database, "\"old\" lacks the row"), row);
            }
        }
    }

    /** With binlog_rows_query_log_events, each statement comes as a QUERY ahead of its rows. */
    private static void readStatement(Fields message, String type, Rules rules, Evictions evictions) {
        if (!message.flag("isDdl") && type.equals("QUERY") && Statement.writesRows(message.text("sql"))) {
            return;
        }
        Statement.apply(message.text("sql"), rules, evictions);
        if (!type.equals("QUERY")) {
            rules.clear(rules.of(message.text("table"), message.text("database")), evictions);
        }
    }

    private static Image image(String database, Fields row, Function<String, String> typeOf) {
        return new Image(database, column -> cell(row.column(column), typeOf.apply(column)), MEND);
    }

    private static @Nullable Object cell(@Nullable Object value, String type) {
        if (!(value instanceof String text)) {
            return value;
        }
        if ((type.equals("enum") || type.equals("set")) && DIGITS.matcher(text).matches()) {
            return new Cells.Opaque("the number of an ENUM or SET");
        }
        return BINARY.matcher(type).matches() ? text.getBytes(ISO_8859_1) : text;
    }

    private static String typeName(Fields types, String column) {
        return types.column(column) instanceof String type
                ? type.toLowerCase(Locale.ROOT).split("[( ]", 2)[0]
                : "";
    }
}
