package io.tieredcache.impl.types;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.MalformedURLException;
import java.net.URL;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** Text for the value types whose own {@code toString} and {@code parse} are not exact, or not bounded. */
@SuppressWarnings("JavaUtilDate") // Applications choose their date classes.
final class Texts {
    /** Parsing a number takes time in the square of its length. */
    private static final int MAX_DIGITS = 10_000;

    private static final String TOO_MANY_DIGITS = "a number has more than " + MAX_DIGITS + " digits";
    private static final int SIGN_POINT_AND_EXPONENT = 16;

    private Texts() {}

    static String of(BigInteger number) {
        return of(new BigDecimal(number));
    }

    static String of(BigDecimal number) {
        require(number.unscaledValue().bitLength() <= 4 * MAX_DIGITS, TOO_MANY_DIGITS);
        require(number.precision() <= MAX_DIGITS, TOO_MANY_DIGITS);
        return number.toString();
    }

    static BigInteger toInteger(String text) {
        return new BigInteger(bounded(text));
    }

    static BigDecimal toDecimal(String text) {
        return new BigDecimal(bounded(text));
    }

    private static String bounded(String number) {
        require(number.length() <= MAX_DIGITS + SIGN_POINT_AND_EXPONENT, TOO_MANY_DIGITS);
        return number;
    }

    /** A language tag, or the three fields of a locale that has none, such as {@code new Locale("en_US")}. */
    static String of(Locale locale) {
        String tag = locale.toLanguageTag();
        if (Locale.forLanguageTag(tag).equals(locale)) {
            return tag;
        }
        String fields = String.join("/", locale.getLanguage(), locale.getCountry(), locale.getVariant());
        require(toLocale(fields).equals(locale), "a Locale is ill-formed");
        return fields;
    }

    static Locale toLocale(String text) {
        String[] fields = text.split("/", 3);
        return fields.length == 1 ? Locale.forLanguageTag(text) : new Locale(fields[0], fields[1], fields[2]);
    }

    /** {@code YearMonth.parse} refuses what {@code toString} writes for years past 9999. */
    static YearMonth toYearMonth(String text) {
        int dash = text.lastIndexOf('-');
        return YearMonth.of(Integer.parseInt(text.substring(0, dash)), Integer.parseInt(text.substring(dash + 1)));
    }

    static URL toUrl(String text) {
        try {
            return new URL(text);
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }

    static String of(TimeZone zone) {
        require(TimeZone.getTimeZone(zone.getID()).equals(zone), "a TimeZone has rules of its own");
        return zone.getID();
    }

    static String of(GregorianCalendar calendar) {
        require(calendar.getCalendarType().equals("gregory"), "a Calendar is not Gregorian");
        return Instant.ofEpochMilli(calendar.getTimeInMillis()) + " " + of(calendar.getTimeZone()) + " "
                + calendar.getFirstDayOfWeek() + " " + calendar.getMinimalDaysInFirstWeek() + " "
                + calendar.isLenient() + " " + calendar.getGregorianChange().getTime();
    }

    static GregorianCalendar toCalendar(String text) {
        String[] fields = text.split(" ", 6);
        GregorianCalendar calendar = new GregorianCalendar(TimeZone.getTimeZone(fields[1]));
        calendar.setFirstDayOfWeek(Integer.parseInt(fields[2]));
        calendar.setMinimalDaysInFirstWeek(Integer.parseInt(fields[3]));
        calendar.setLenient(Boolean.parseBoolean(fields[4]));
        calendar.setGregorianChange(new Date(Long.parseLong(fields[5])));
        calendar.setTimeInMillis(IsoDates.toInstant(fields[0]).toEpochMilli());
        return calendar;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
