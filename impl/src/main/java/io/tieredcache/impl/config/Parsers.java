package io.tieredcache.impl.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values as people type them. Each method throws {@link IllegalArgumentException} with the mend. */
public final class Parsers {
    /** Keeps sums of lives and nanosecond clocks far from overflow. */
    private static final Duration LONGEST = Duration.ofDays(3650);

    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([a-z%]*)");
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final Map<String, Long> BYTES = Map.of(
            "b", 1L, "kb", 1L << 10, "kib", 1L << 10, "mb", 1L << 20, "mib", 1L << 20, "gb", 1L << 30, "gib", 1L << 30);

    private Parsers() {}

    static Duration duration(String text) {
        BigDecimal millis = amount(text, MILLIS);
        if (millis == null) {
            try {
                Duration iso = Duration.parse(text);
                millis = BigDecimal.valueOf(iso.getSeconds())
                        .movePointRight(3)
                        .add(BigDecimal.valueOf(iso.getNano(), 6));
            } catch (DateTimeParseException e) {
                throw refused(text, "a duration with its unit, such as 500ms, 30s, 5m, 1h, 1d or PT5M");
            }
        }
        if (millis.signum() < 0
                || millis.compareTo(BigDecimal.valueOf(LONGEST.toMillis())) > 0
                || (millis.signum() > 0 && millis.compareTo(BigDecimal.ONE) < 0)) {
            throw refused(text, "0, or a duration from 1ms to " + LONGEST.toDays() + "d");
        }
        return Duration.ofMillis(millis.longValue());
    }

    public static Function<String, Duration> durationFrom(long leastMillis) {
        return text -> {
            Duration duration = duration(text);
            if (duration.toMillis() < leastMillis) {
                throw refused(text, "at least " + leastMillis + "ms");
            }
            return duration;
        };
    }

    /** Gives zero for "off". */
    static Duration durationOrOff(String text) {
        return or("off", Duration.ZERO, Parsers::duration).apply(text);
    }

    static <T> Function<String, T> or(String word, T meaning, Function<String, T> otherwise) {
        return text -> {
            try {
                return text.equalsIgnoreCase(word) ? meaning : otherwise.apply(text);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(e.getMessage() + "; or " + word, e);
            }
        };
    }

    static Function<String, Integer> perSecond(Function<String, Integer> count) {
        return text -> count.apply(text.replaceFirst("(?i)\\s*/\\s*s$", ""));
    }

    static Double errorRate(String text) {
        BigDecimal percent = amount(text, Map.of("%", 1L, "", 100L));
        if (percent == null || percent.doubleValue() < 0.001 || percent.doubleValue() > 25) {
            throw refused(text, "a percentage from 0.001% to 25%, such as 1%");
        }
        return percent.doubleValue() / 100;
    }

    static Jitter jitter(String text) {
        if (!text.endsWith("%")) {
            try {
                return new Jitter(0, duration(text));
            } catch (IllegalArgumentException e) {
                throw refused(text, "a percentage such as 20%, or a duration such as 30s");
            }
        }
        BigDecimal percent = amount(text, Map.of("%", 1L));
        if (percent == null || percent.doubleValue() > 100) {
            throw refused(text, "a percentage from 0% to 100%");
        }
        return new Jitter(percent.doubleValue() / 100, Duration.ZERO);
    }

    public static Function<String, Long> sizeUpTo(String most) {
        return text -> {
            BigDecimal bytes = amount(text, BYTES);
            if (bytes == null || bytes.compareTo(BigDecimal.ONE) < 0 || bytes.compareTo(amount(most, BYTES)) > 0) {
                throw refused(text, "a size with its unit, such as 512KB or 64MB, above 0 and at most " + most);
            }
            return bytes.longValue();
        };
    }

    static Function<String, Integer> integer(int least, int most) {
        return text -> {
            if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
                throw refused(text, "a whole number from " + least + " to " + most + ", in digits alone");
            }
            return Integer.valueOf(text);
        };
    }

    public static Boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw refused(text, "true or false");
        };
    }

    static <E extends Enum<E>> Function<String, E> oneOf(Class<E> type) {
        List<String> names = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return text -> {
            int index = names.indexOf(text.toLowerCase(Locale.ROOT));
            if (index < 0) {
                throw refused(text, "one of " + String.join(", ", names));
            }
            return type.getEnumConstants()[index];
        };
    }

    static String namespace(String text) {
        if (!text.matches("[A-Za-z0-9._:-]{1,64}")) {
            throw refused(text, "1 to 64 letters, digits, dots, colons, hyphens and underscores");
        }
        return text;
    }

    /** The number times its unit's factor; null if the text is not of that form. Only 0 needs no unit. */
    private static @Nullable BigDecimal amount(String text, Map<String, Long> units) {
        Matcher matcher = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            return null;
        }
        BigDecimal number = new BigDecimal(matcher.group(1));
        Long factor = units.get(matcher.group(2));
        if (factor != null) {
            return number.multiply(BigDecimal.valueOf(factor));
        }
        return number.signum() == 0 && matcher.group(2).isEmpty() ? number : null;
    }

    private static IllegalArgumentException refused(String text, String expected) {
        return new IllegalArgumentException(
                "\"" + text.replaceAll("\\p{Cntrl}", "?") + "\" can't be used; write " + expected);
    }
}
