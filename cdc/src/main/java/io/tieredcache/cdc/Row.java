package io.tieredcache.cdc;

import org.jspecify.annotations.Nullable;

/** A table's row before or after a change, the same whichever source reported it. */
public interface Row {

    /** The table's database, or its schema where the source names one. */
    String database();

    /**
     * A column's value; null for SQL's {@code NULL}. The letter case of its name does not matter.
     *
     * @param type {@code String}, a whole number, {@code BigDecimal}, {@code Boolean}, {@code Character}, {@code UUID}, an
     *     enum, {@code LocalDate}, {@code Currency} or {@code byte[]}
     * @throws IllegalArgumentException if the change lacks the column, or its value is not certain to be of that type
     */
    <T> @Nullable T get(String column, Class<T> type);
}
