package io.tieredcache.impl.types;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/**
 * Reads the commonest dates by position when the year has four digits. The JDK's general parser takes about as long
 * for one of them as all the rest of a small value.
 */
final class IsoDates {
    private IsoDates() {}

    static LocalDate toDate(String text) {
        return text.length() == 10 ? dateOf(text) : LocalDate.parse(text);
    }

    static LocalDateTime toDateTime(String text) {
        return hasSeconds(text) ? dateTimeOf(text, text.length()) : LocalDateTime.parse(text);
    }

    static Instant toInstant(String text) {
        return hasSeconds(text) && text.endsWith("Z")
                ? dateTimeOf(text, text.length() - 1).toInstant(ZoneOffset.UTC)
                : Instant.parse(text);
    }

    private static boolean hasSeconds(String text) {
        return text.length() >= 19 && text.length() <= 30 && text.charAt(10) == 'T';
    }

    private static LocalDate dateOf(String text) {
        return LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
    }

    private static LocalDateTime dateTimeOf(String text, int end) {
        int nanos = end > 20 ? number(text, 20, end) : 0;
        for (int digit = end; digit < 29; digit++) {
            nanos *= 10;
        }
        return dateOf(text)
                .atTime(LocalTime.of(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19), nanos));
    }

    private static int number(String text, int start, int end) {
        return Integer.parseInt(text, start, end, 10);
    }
}
