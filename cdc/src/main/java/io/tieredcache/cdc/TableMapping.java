package io.tieredcache.cdc;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a change to one table's rows evicts. A table is named {@code product}, in any database, or {@code shop.product}.
 * Functions are called for the row before and after a change, on any thread. If one throws, the cache is cleared.
 *
 * <pre>{@code
 * TableMapping.keys("sku", "products", "product_id").tenant("shop_id")
 * }</pre>
 *
 * @param name the cache's or the tag's
 * @param tenant null until it has been stated
 */
public record TableMapping(
        String table,
        Kind kind,
        String name,
        Source key,
        @Nullable Source tenant) {

    /** What is evicted. */
    public enum Kind {
        KEY,
        TAG,
        ALL
    }

    /** Where in a row a key, a tag's value or a tenant comes from. */
    public sealed interface Source {}

    /** Columns, by name. */
    public record Columns(List<String> names) implements Source {}

    /** A function, and the type of its results. */
    public record Computed(Class<?> type, Function<Row, ? extends @Nullable Object> function) implements Source {}

    public TableMapping {
        requireNonNull(table, "table");
        requireNonNull(kind, "kind");
        requireNonNull(name, "name");
        requireNonNull(key, "key");
    }

    /** Evicts the key made of these columns: one for each part of the key, or for each component of a record. */
    public static TableMapping keys(String table, String cache, String... columns) {
        return new TableMapping(table, Kind.KEY, cache, new Columns(List.of(columns)), null);
    }

    /** Evicts the key that the function gives, or none for null. A key of several parts is an {@code Object[]}. */
    public static <K> TableMapping keys(
            String table, String cache, Class<K> keyType, Function<Row, ? extends @Nullable K> key) {
        return new TableMapping(table, Kind.KEY, cache, new Computed(keyType, requireNonNull(key, "key")), null);
    }

    /** Evicts the tag with this column's value. A tag without a value takes no column. */
    public static TableMapping tag(String table, String tag, String... columns) {
        return new TableMapping(table, Kind.TAG, tag, new Columns(List.of(columns)), null);
    }

    /** Evicts the tag with the value that the function gives, or none for null. */
    public static <V> TableMapping tag(
            String table, String tag, Class<V> valueType, Function<Row, ? extends @Nullable V> value) {
        return new TableMapping(table, Kind.TAG, tag, new Computed(valueType, requireNonNull(value, "value")), null);
    }

    /** Clears the cache. */
    public static TableMapping all(String table, String cache) {
        return new TableMapping(table, Kind.ALL, cache, new Columns(List.of()), null);
    }

    /** Names the column whose text is what {@link io.tieredcache.KeyScope} gives for the row's readers. */
    public TableMapping tenant(String column) {
        return new TableMapping(table, kind, name, key, new Columns(List.of(column)));
    }

    /** Gives the same with a function, such as {@code Row::database}. */
    public TableMapping tenant(Function<Row, @Nullable String> scope) {
        return new TableMapping(table, kind, name, key, new Computed(String.class, requireNonNull(scope, "scope")));
    }

    /** States that {@link io.tieredcache.KeyScope} gives null for this cache. */
    public TableMapping shared() {
        return new TableMapping(table, kind, name, key, new Columns(List.of()));
    }
}
