package io.tieredcache.cdc.binlog;

import com.github.shyiko.mysql.binlog.event.TableMapEventData;
import com.github.shyiko.mysql.binlog.event.TableMapEventMetadata;
import com.github.shyiko.mysql.binlog.event.deserialization.ColumnType;
import io.tieredcache.cdc.mapping.Cells.Opaque;
import io.tieredcache.cdc.mapping.Image;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns as the log describes them ahead of each statement's rows. So a row is always read by the schema of its
 * own time, however far behind the reader is.
 */
final class Layout {
    private static final int BINARY_COLLATION = 63;
    private static final String MEND = "check its name, and set binlog_row_image=FULL";

    private final TableMapEventData table;
    private final Map<String, Column> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Column(int index, Function<Serializable, Object> cell) {}

    Layout(TableMapEventData table, ServerFacts server) {
        this.table = table;
        TableMapEventMetadata metadata = table.getEventMetadata();
        List<String> names =
                metadata == null || metadata.getColumnNames() == null ? List.of() : metadata.getColumnNames();
        // Collations and labels are listed only for the columns that have them.
        int texts = 0;
        int enums = 0;
        for (int i = 0; i < names.size(); i++) {
            ColumnType type = realType(i);
            boolean unsigned =
                    metadata.getSignedness() != null && metadata.getSignedness().get(i);
            Function<Serializable, Object> cell = switch (type) {
                case TINY, SHORT, INT24, LONG, LONGLONG -> value -> whole((byte[]) value, unsigned);
                case NEWDECIMAL -> value -> value;
                case YEAR -> value -> BigDecimal.valueOf((Integer) value);
                case BIT -> value -> whole(((BitSet) value).toByteArray(), true);
                case DATE -> value -> date((Long) value);
                case ENUM -> label(metadata.getEnumStrValues().get(enums++));
                case STRING, VARCHAR, VAR_STRING, BLOB ->
                    text(collation(metadata, texts++), type == ColumnType.STRING ? fixedLength(i) : 0, server);
                default -> {
                    if (type == ColumnType.VECTOR || (type == ColumnType.GEOMETRY && server.mariaDb())) {
                        texts++;
                    }
                    yield value -> new Opaque("a value of type " + type);
                }
            };
            columns.put(names.get(i), new Column(i, cell));
        }
    }

    TableMapEventData table() {
        return table;
    }

    /** The values are those of the included columns alone. */
    Image image(BitSet included, @Nullable Serializable[] values) {
        return new Image(
                table.getDatabase(),
                name -> {
                    Column column = columns.get(name);
                    if (column == null || !included.get(column.index)) {
                        return Image.MISSING;
                    }
                    Serializable value = values[included.get(0, column.index).cardinality()];
                    return value == null ? null : column.cell.apply(value);
                },
                columns.isEmpty() ? "set binlog_row_metadata=FULL" : MEND);
    }

    /** ENUM and SET are logged as STRING, with the real type in the first byte of their metadata. */
    private ColumnType realType(int column) {
        ColumnType type = ColumnType.byCode(table.getColumnTypes()[column] & 0xFF);
        return type == ColumnType.STRING ? ColumnType.byCode((table.getColumnMetadata()[column] >> 8) | 0x30) : type;
    }

    /** Right for BINARY, which has at most 255 bytes. */
    private int fixedLength(int column) {
        return table.getColumnMetadata()[column] & 0xFF;
    }

    private static int collation(TableMapEventMetadata metadata, int index) {
        TableMapEventMetadata.DefaultCharset common = metadata.getDefaultCharset();
        if (common == null) {
            return metadata.getColumnCharsets().get(index);
        }
        Map<Integer, Integer> others = common.getCharsetCollations();
        return (others == null ? Map.<Integer, Integer>of() : others)
                .getOrDefault(index, common.getDefaultCharsetCollation());
    }

    private static Function<Serializable, Object> text(int collation, int fixedLength, ServerFacts server) {
        if (collation == BINARY_COLLATION) {
            // The log leaves out the zeros at the end.
            return value -> Arrays.copyOf((byte[]) value, Math.max(fixedLength, ((byte[]) value).length));
        }
        Charset charset = server.charset(collation);
        return value -> {
            try {
                if (charset != null) {
                    return charset.newDecoder()
                            .decode(ByteBuffer.wrap((byte[]) value))
                            .toString();
                }
            } catch (CharacterCodingException e) {
                // Java and the server disagree on these bytes.
            }
            return new Opaque(
                    "text in the character set " + server.characterSets().get(collation));
        };
    }

    private static Function<Serializable, Object> label(String[] labels) {
        return value -> {
            String label = (Integer) value == 0 ? "" : labels[(Integer) value - 1];
            return label.chars().anyMatch(c -> c == 0 || c == 0xFFFD) ? new Opaque("a label that is not UTF-8") : label;
        };
    }

    private static BigDecimal whole(byte[] littleEndian, boolean unsigned) {
        byte[] bigEndian = new byte[littleEndian.length];
        for (int i = 0; i < bigEndian.length; i++) {
            bigEndian[i] = littleEndian[bigEndian.length - 1 - i];
        }
        return new BigDecimal(unsigned ? new BigInteger(1, bigEndian) : new BigInteger(bigEndian));
    }

    private static Object date(long millis) {
        return millis == Long.MIN_VALUE
                ? new Opaque("a zero date")
                : LocalDate.ofEpochDay(Math.floorDiv(millis, Duration.ofDays(1).toMillis()));
    }
}
