package io.tieredcache.cdc.mapping;

import static java.util.Objects.requireNonNull;

import io.tieredcache.cdc.Row;
import io.tieredcache.cdc.TableMapping;
import io.tieredcache.cdc.TableMapping.Columns;
import io.tieredcache.cdc.TableMapping.Computed;
import io.tieredcache.cdc.TableMapping.Kind;
import io.tieredcache.cdc.TableMapping.Source;
import io.tieredcache.cdc.mapping.Evictions.Target;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.config.Spelling;
import io.tieredcache.impl.key.KeyFormat;
import io.tieredcache.impl.types.Classes;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mapping that has been checked against the application's caches.
 *
 * @param description the same on every node that evicts alike
 * @param action throws if it can't tell what the row evicts
 */
public record Rule(TableName table, Target target, String description, BiConsumer<Row, Evictions> action) {

    /** Gives null where the row names no key. */
    private interface Parts {
        @Nullable
        Object @Nullable [] of(Row row);
    }

    /** Throws {@link IllegalArgumentException} with the mend. */
    public static Rule of(TableMapping mapping, CacheDirectory directory) {
        TableName table = TableName.parse(mapping.table());
        Target target = new Target(mapping.name().strip(), mapping.kind() == Kind.TAG);
        require(
                mapping.kind() == Kind.KEY || mapping.tenant() == null,
                "clearing and tags cover all tenants; remove the tenant or \"shared\" from table " + table);
        List<Type> types = target.isTag()
                ? List.of(directory.typeOfTag(target.name()))
                : keysOf(target.name(), directory).parts();
        return new Rule(
                table,
                target,
                String.join(
                        " ",
                        table.toString(),
                        mapping.kind().name(),
                        target.name(),
                        types.stream().map(Type::getTypeName).toList().toString(),
                        describe(mapping.key()),
                        describe(mapping.tenant())),
                switch (mapping.kind()) {
                    case ALL -> (row, evictions) -> evictions.clear(target);
                    case TAG -> tagging(mapping, target, directory);
                    case KEY -> keying(mapping, target, directory);
                });
    }

    private static BiConsumer<Row, Evictions> keying(TableMapping mapping, Target cache, CacheDirectory directory) {
        KeyFormat format = keysOf(cache.name(), directory);
        Parts parts = parts(mapping, format.parts(), "the key of " + cache);
        Function<Row, @Nullable String> tenant = tenant(mapping, directory.isScoped());
        return (row, evictions) -> {
            @Nullable Object[] key = parts.of(row);
            if (key != null) {
                evictions.addKey(cache, format, key, tenant.apply(row));
            }
        };
    }

    private static BiConsumer<Row, Evictions> tagging(TableMapping mapping, Target tag, CacheDirectory directory) {
        Type type = directory.typeOfTag(tag.name());
        Parts parts = parts(mapping, type == Void.class ? List.of() : List.of(type), "tag " + tag.name());
        if (type == Void.class) {
            return (row, evictions) -> evictions.add(tag, tag.name());
        }
        return (row, evictions) -> {
            @Nullable Object[] values = parts.of(row);
            Object value = values == null ? null : values[0];
            if (value != null) {
                directory.tagOf(tag.name(), value).forEach(text -> evictions.add(tag, text));
            }
        };
    }

    private static Parts parts(TableMapping mapping, List<Type> types, String what) {
        String misfit = "table " + mapping.table() + " does not fit " + what + ": ";
        if (mapping.key() instanceof Computed computed) {
            Class<?> wanted = types.size() == 1 ? erase(types.get(0)) : Object[].class;
            require(
                    wanted.isAssignableFrom(Classes.boxed(computed.type())),
                    misfit + "its function must give " + wanted.getTypeName() + ", not "
                            + computed.type().getTypeName());
            return row -> {
                Object key = computed.function().apply(row);
                return key == null ? null : types.size() == 1 ? new Object[] {key} : (Object[]) key;
            };
        }
        List<String> columns = names(mapping.key());
        try {
            ColumnKey key = new ColumnKey(types);
            key.requireCount(columns.size(), "column");
            return row -> key.read(row, columns);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    misfit + e.getMessage() + "; or clear the cache with (*), or compute it in a TableMappings bean",
                    e);
        }
    }

    /** Evicting the shared key where readers have scoped ones would miss in silence, so that must be stated. */
    private static Function<Row, @Nullable String> tenant(TableMapping mapping, boolean scoped) {
        Source source = mapping.tenant();
        require(
                source != null || !scoped,
                "the application has a KeyScope, so say whose entries table " + mapping.table()
                        + " evicts: add tenant(<column>), or shared if KeyScope gives null for this cache");
        if (source == null
                || (source instanceof Columns columns && columns.names().isEmpty())) {
            return row -> null;
        }
        require(scoped, "table " + mapping.table() + " has a tenant, but no KeyScope bean puts one in the keys");
        if (source instanceof Computed computed) {
            return row -> (String) computed.function().apply(row);
        }
        List<String> columns = names(source);
        require(columns.size() == 1, "table " + mapping.table() + " can have one tenant column");
        return row -> row.get(columns.get(0), String.class);
    }

    private static KeyFormat keysOf(String cache, CacheDirectory directory) {
        KeyFormat keys = directory.keysOf(cache);
        require(
                keys != null,
                "there is no cache \"%s\"%s; if only code fills it, declare it with @Inject @CacheName TieredCache<K, V>"
                        .formatted(
                                cache,
                                Spelling.nearest(cache, directory.caches())
                                        .map(nearest -> " (the nearest is \"" + nearest + "\")")
                                        .orElse("")));
        return requireNonNull(keys);
    }

    private static List<String> names(Source source) {
        List<String> names =
                ((Columns) source).names().stream().map(TableName::unquote).toList();
        require(!names.contains(""), "a column's name is empty");
        return names;
    }

    private static Class<?> erase(Type type) {
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return raw instanceof Class<?> plain ? plain : Object.class;
    }

    private static String describe(@Nullable Source source) {
        return source instanceof Computed
                ? "computed"
                : source == null ? "[]" : TableName.fold(names(source).toString());
    }

    private static void require(boolean sound, String mend) {
        if (!sound) {
            throw new IllegalArgumentException(mend);
        }
    }
}
