package io.tieredcache.cdc.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.tieredcache.impl.types.Classes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.Currency;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a column's value into the type of a key. A source gives a {@code String}, {@code BigDecimal}, {@code Boolean},
 * {@code LocalDate}, {@code byte[]} or {@link Opaque}. A guess could evict the wrong key and leave the right one, so
 * whatever is uncertain is refused.
 */
public final class Cells {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,100}(\\.\\d{0,100})?");
    private static final Pattern DASHED_UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int UUID_BYTES = 16;

    /** Debezium writes a date as its day since 1970. Beyond this, a number is something else, such as 20270104. */
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private static final Map<Class<?>, Function<Object, Object>> CONVERSIONS = Map.ofEntries(
            Map.entry(String.class, Cells::text),
            Map.entry(Character.class, Cells::character),
            Map.entry(Byte.class, cell -> number(cell).byteValueExact()),
            Map.entry(Short.class, cell -> number(cell).shortValueExact()),
            Map.entry(Integer.class, cell -> number(cell).intValueExact()),
            Map.entry(Long.class, cell -> number(cell).longValueExact()),
            Map.entry(BigInteger.class, cell -> number(cell).toBigIntegerExact()),
            Map.entry(BigDecimal.class, Cells::number),
            Map.entry(Boolean.class, Cells::flag),
            Map.entry(UUID.class, Cells::uuid),
            Map.entry(LocalDate.class, Cells::date),
            Map.entry(Currency.class, cell -> Currency.getInstance((String) cell)),
            Map.entry(byte[].class, cell -> ((byte[]) cell).clone()));

    /** A value that is there, but can't be read exactly. */
    public record Opaque(String what) {}

    private Cells() {}

    /** Not {@code BigDecimal}: 1.0 and 1.00 are one value in a column, and two keys. */
    static boolean canFormKey(Class<?> type) {
        return type != BigDecimal.class && (type.isEnum() || CONVERSIONS.containsKey(Classes.boxed(type)));
    }

    /** Throws {@link IllegalArgumentException} with a text that follows the column's name and holds no value. */
    static @Nullable Object convert(@Nullable Object cell, Class<?> type) {
        Function<Object, Object> conversion =
                type.isEnum() ? name -> constant(type, (String) name) : CONVERSIONS.get(Classes.boxed(type));
        if (conversion == null) {
            throw new IllegalArgumentException("can't be read as " + type.getTypeName() + ", as no column can");
        }
        try {
            return cell == null ? null : conversion.apply(cell);
        } catch (RuntimeException mayQuoteTheValue) {
            throw new IllegalArgumentException(
                    "holds " + describe(cell) + " that can't be read as " + type.getTypeName());
        }
    }

    private static String describe(@Nullable Object cell) {
        if (cell instanceof Opaque opaque) {
            return opaque.what();
        }
        if (cell instanceof String) {
            return "text";
        }
        return cell instanceof BigDecimal ? "a number" : cell instanceof byte[] ? "bytes" : "a value";
    }

    private static String text(Object cell) {
        if (cell instanceof BigDecimal number) {
            return number.toPlainString();
        }
        return cell instanceof LocalDate date ? date.toString() : (String) cell;
    }

    private static Character character(Object cell) {
        String text = text(cell);
        require(text.length() == 1);
        return text.charAt(0);
    }

    private static BigDecimal number(Object cell) {
        return cell instanceof String text && NUMBER.matcher(text).matches() ? new BigDecimal(text) : (BigDecimal) cell;
    }

    private static Boolean flag(Object cell) {
        if (cell instanceof String text && text.toLowerCase(Locale.ROOT).matches("true|false")) {
            return Boolean.valueOf(text);
        }
        return cell instanceof Boolean flag
                ? flag
                : Boolean.valueOf(number(cell).signum() != 0);
    }

    /** The lengths tell the spellings apart: Debezium writes bytes in Base64, and Canal as Latin-1. */
    private static UUID uuid(Object cell) {
        if (cell instanceof String text && DASHED_UUID.matcher(text).matches()) {
            return UUID.fromString(text);
        }
        byte[] bytes = cell instanceof String text
                ? switch (text.length()) {
                    case 32 -> HexFormat.of().parseHex(text);
                    case 24 -> Base64.getDecoder().decode(text);
                    default -> text.getBytes(ISO_8859_1);
                }
                : (byte[]) cell;
        require(bytes.length == UUID_BYTES);
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    private static LocalDate date(Object cell) {
        if (cell instanceof BigDecimal day) {
            require(day.longValueExact() <= LAST_DAY);
            return LocalDate.ofEpochDay(day.longValueExact());
        }
        return cell instanceof String text ? LocalDate.parse(text) : (LocalDate) cell;
    }

    private static Object constant(Class<?> type, String name) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static void require(boolean certain) {
        if (!certain) {
            throw new IllegalArgumentException();
        }
    }
}
