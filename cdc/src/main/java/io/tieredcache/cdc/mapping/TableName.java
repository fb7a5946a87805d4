package io.tieredcache.cdc.mapping;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A table's name in lower case. Two tables that differ only in case evict for each other, which is never wrong.
 *
 * @param database a database or schema; null for any
 */
public record TableName(@Nullable String database, String table) {

    static TableName parse(String typed) {
        String[] names = fold(unquote(typed)).split("\\s*\\.\\s*", -1);
        if (names.length > 2 || names[0].isEmpty() || names[names.length - 1].isEmpty() || typed.contains("*")) {
            throw new IllegalArgumentException("\"" + typed + "\" is no table's name; write product or shop.product");
        }
        return new TableName(names.length == 2 ? names[0] : null, names[names.length - 1]);
    }

    static String unquote(String name) {
        return name.replaceAll("[`\"]", "").strip();
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return database == null ? table : database + "." + table;
    }
}
