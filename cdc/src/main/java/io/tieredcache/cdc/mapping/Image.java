package io.tieredcache.cdc.mapping;

import io.tieredcache.cdc.Row;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A row as a source reported it.
 *
 * @param cells gives what {@link Cells} takes, or {@link #MISSING}
 * @param mend what to check if a column is missing
 */
public record Image(String database, Function<String, @Nullable Object> cells, String mend) implements Row {
    public static final Object MISSING = new Object();

    /** A row of which nothing is known. */
    public static Image empty(String database, String mend) {
        return new Image(database, column -> MISSING, mend);
    }

    /** This row, with the other's values for the columns that it lacks. */
    public Image over(Image other) {
        return new Image(
                database,
                column -> {
                    Object cell = cells.apply(column);
                    return cell == MISSING ? other.cells.apply(column) : cell;
                },
                mend);
    }

    @Override
    @SuppressWarnings("unchecked") // the result is of that class, or of its wrapper
    public <T> @Nullable T get(String column, Class<T> type) {
        Object cell = cells.apply(column);
        if (cell == MISSING) {
            throw new MisfitException("column " + column + " is not in the change; " + mend);
        }
        try {
            return (T) Cells.convert(cell, type);
        } catch (IllegalArgumentException e) {
            throw new MisfitException("column " + column + " " + e.getMessage());
        }
    }
}
