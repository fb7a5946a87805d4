package io.tieredcache.cdc.mapping;

import io.tieredcache.cdc.TableMapping;
import io.tieredcache.cdc.mapping.Evictions.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a property's value, such as {@code product(id), sku(product_id) tenant(shop_id), deal(*)}. */
public final class MappingText {
    private static final Pattern ONE = Pattern.compile(
            "\\G([^(),]++)\\(([^()]*+)\\)\\s*+(?:tenant\\s*+\\(([^(),]++)\\)|(shared))?\\s*+(?:,\\s*+|\\z)",
            Pattern.CASE_INSENSITIVE);

    private MappingText() {}

    /** Throws {@link IllegalArgumentException} with the mend. */
    public static List<TableMapping> parse(String text, Target target) {
        List<TableMapping> mappings = new ArrayList<>();
        Matcher one = ONE.matcher(text);
        for (int end = 0; end < text.length(); end = one.end()) {
            if (!one.find()) {
                throw new IllegalArgumentException(
                        "\"" + text.substring(end) + "\" is no mapping; write table(column, ...)"
                                + (target.isTag() ? "" : " or table(*), then tenant(column) or shared if need be")
                                + ", with commas between tables");
            }
            TableMapping mapping = mapping(one.group(1).strip(), one.group(2).strip(), target);
            if (one.group(3) != null) {
                mapping = mapping.tenant(one.group(3));
            }
            mappings.add(one.group(4) != null ? mapping.shared() : mapping);
        }
        return mappings;
    }

    private static TableMapping mapping(String table, String columns, Target target) {
        if (columns.equals("*") && !target.isTag()) {
            return TableMapping.all(table, target.name());
        }
        if (columns.contains("*")) {
            throw new IllegalArgumentException(
                    "* stands alone, and for a whole cache; a tag without a value is written " + table + "()");
        }
        String[] names = columns.isEmpty() ? new String[0] : columns.split(",", -1);
        return target.isTag()
                ? TableMapping.tag(table, target.name(), names)
                : TableMapping.keys(table, target.name(), names);
    }
}
