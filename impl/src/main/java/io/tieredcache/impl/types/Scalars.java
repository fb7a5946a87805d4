package io.tieredcache.impl.types;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The table of the JDK's value types. */
@SuppressWarnings({"JavaUtilDate", "UnnecessaryStringBuilder"
}) // Copies must be of the classes that applications chose.
public final class Scalars {
    public static final List<Scalar> ALL = List.of(
            Scalar.of(String.class, Heap::ofString, text -> text, text -> text),
            Scalar.of(Boolean.class, 0, Boolean::valueOf),
            Scalar.of(Byte.class, 0, Byte::valueOf),
            Scalar.of(Short.class, 16, Short::valueOf),
            Scalar.of(Integer.class, 16, Integer::valueOf),
            Scalar.of(Long.class, 24, Long::valueOf),
            Scalar.of(Character.class, 16, text -> text.charAt(0)),
            // The JDK's own digits for floating-point numbers changed in Java 19; Jackson's are the same everywhere.
            Scalar.of(Float.class, unused -> 16, number -> NumberOutput.toString(number, true), Float::valueOf),
            Scalar.of(Double.class, unused -> 24, number -> NumberOutput.toString(number, true), Double::valueOf),
            Scalar.of(BigInteger.class, number -> 64 + number.bitLength() / 8, Texts::of, Texts::toInteger),
            Scalar.of(BigDecimal.class, Scalars::weigh, Texts::of, Texts::toDecimal),
            Scalar.of(MathContext.class, 24, MathContext::new),
            Scalar.of(UUID.class, 32, UUID::fromString),
            Scalar.of(URI.class, uri -> 200 + 2L * uri.toString().length(), URI::toString, URI::create),
            // URL.equals asks DNS.
            Scalar.of(URL.class, url -> 240 + 2L * url.getFile().length(), URL::toString, Texts::toUrl)
                    .valueOnly(),
            Scalar.of(Locale.class, unused -> 32, Texts::of, Texts::toLocale),
            Scalar.of(Currency.class, 0, Currency::getInstance),
            Scalar.of(Charset.class, unused -> 0, Charset::name, Charset::forName),
            Scalar.of(Instant.class, 24, IsoDates::toInstant),
            Scalar.of(Duration.class, 24, Duration::parse),
            Scalar.of(Period.class, 24, Period::parse),
            Scalar.of(LocalDate.class, 24, IsoDates::toDate),
            Scalar.of(LocalTime.class, 24, LocalTime::parse),
            Scalar.of(LocalDateTime.class, 72, IsoDates::toDateTime),
            Scalar.of(OffsetTime.class, 48, OffsetTime::parse),
            Scalar.of(OffsetDateTime.class, 96, OffsetDateTime::parse),
            Scalar.of(ZonedDateTime.class, 120, ZonedDateTime::parse),
            Scalar.of(Year.class, 16, text -> Year.of(Integer.parseInt(text))),
            Scalar.of(YearMonth.class, 24, Texts::toYearMonth),
            Scalar.of(MonthDay.class, 24, MonthDay::parse),
            Scalar.of(ZoneOffset.class, 0, ZoneOffset::of),
            Scalar.of(ZoneId.class, 80, ZoneId::of),
            Scalar.of(
                    OptionalInt.class,
                    unused -> 24,
                    number -> number.isEmpty() ? "" : Integer.toString(number.getAsInt()),
                    text -> text.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text))),
            Scalar.of(
                    OptionalLong.class,
                    unused -> 24,
                    number -> number.isEmpty() ? "" : Long.toString(number.getAsLong()),
                    text -> text.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(text))),
            Scalar.of(
                    OptionalDouble.class,
                    unused -> 24,
                    number -> number.isEmpty() ? "" : NumberOutput.toString(number.getAsDouble(), true),
                    text -> text.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(Double.parseDouble(text))),
            ofEnum(DayOfWeek.class),
            ofEnum(Month.class),
            ofEnum(ChronoUnit.class),
            ofEnum(TimeUnit.class),
            ofEnum(RoundingMode.class),
            ofDate(Date.class, Date::new),
            ofDate(java.sql.Date.class, java.sql.Date::new),
            ofDate(Time.class, Time::new),
            Scalar.of(
                            Timestamp.class,
                            unused -> 32,
                            time -> time.toInstant().toString(),
                            text -> Timestamp.from(IsoDates.toInstant(text)))
                    .copiedBy(time -> ((Date) time).clone()),
            Scalar.of(
                            BitSet.class,
                            bits -> 40 + bits.size() / 8,
                            bits -> Base64.getUrlEncoder().withoutPadding().encodeToString(bits.toByteArray()),
                            text -> BitSet.valueOf(Base64.getUrlDecoder().decode(text)))
                    .copiedBy(bits -> BitSet.valueOf(((BitSet) bits).toLongArray())),
            Scalar.of(TimeZone.class, unused -> 56, Texts::of, TimeZone::getTimeZone)
                    .copiedBy(zone -> ((TimeZone) zone).clone())
                    .valueOnly(),
            Scalar.of(GregorianCalendar.class, unused -> 448, Texts::of, Texts::toCalendar)
                    .copiedBy(calendar -> ((GregorianCalendar) calendar).clone())
                    .valueOnly(),
            Scalar.of(StringBuilder.class, text -> 56 + 2L * text.length(), Object::toString, StringBuilder::new)
                    .copiedBy(text -> new StringBuilder((StringBuilder) text))
                    .valueOnly(),
            Scalar.of(AtomicBoolean.class, 16, text -> new AtomicBoolean(Boolean.parseBoolean(text)))
                    .copiedBy(flag -> new AtomicBoolean(((AtomicBoolean) flag).get()))
                    .valueOnly(),
            Scalar.of(AtomicInteger.class, 16, text -> new AtomicInteger(Integer.parseInt(text)))
                    .copiedBy(number -> new AtomicInteger(((AtomicInteger) number).get()))
                    .valueOnly(),
            Scalar.of(AtomicLong.class, 24, text -> new AtomicLong(Long.parseLong(text)))
                    .copiedBy(number -> new AtomicLong(((AtomicLong) number).get()))
                    .valueOnly());

    private static final Map<Class<?>, Scalar> BY_CLASS =
            ALL.stream().collect(Collectors.toUnmodifiableMap(Scalar::type, scalar -> scalar));

    private Scalars() {}

    /** The scalar for a declared class, or null if there is none. */
    public static @Nullable Scalar declaredAs(Class<?> type) {
        return type.isEnum() ? ofEnum(type) : BY_CLASS.get(Classes.boxed(type));
    }

    /** The table's row for an instance's class, which may be the JDK's hidden subclass of an abstract one. */
    public static @Nullable Scalar forInstancesOf(Class<?> type) {
        Scalar exact = BY_CLASS.get(type);
        if (exact != null || !Classes.isJdk(type)) {
            return exact;
        }
        return ALL.stream()
                .filter(scalar ->
                        Classes.isAbstract(scalar.type()) && scalar.type().isAssignableFrom(type))
                .findFirst()
                .orElse(null);
    }

    private static <T> Scalar ofEnum(Class<T> type) {
        Map<String, T> constants = Arrays.stream(type.getEnumConstants())
                .collect(Collectors.toMap(constant -> ((Enum<?>) constant).name(), constant -> constant));
        return Scalar.of(
                type,
                unused -> 0,
                constant -> ((Enum<?>) constant).name(),
                name -> Objects.requireNonNull(constants.get(name)));
    }

    /** Writes the instant even for an SQL date, whose own text depends on the node's time zone. */
    private static <T extends Date> Scalar ofDate(Class<T> type, LongFunction<T> create) {
        return Scalar.of(
                        type,
                        unused -> 24,
                        date -> Instant.ofEpochMilli(date.getTime()).toString(),
                        text -> create.apply(IsoDates.toInstant(text).toEpochMilli()))
                .copiedBy(date -> create.apply(((Date) date).getTime()));
    }

    /** Counts the text that a BigDecimal keeps once it has been written. */
    private static long weigh(BigDecimal number) {
        int digits = number.precision();
        return digits <= 18 ? 88 : 144 + 2L * digits;
    }
}
