package io.tieredcache.cdc.message;

import io.tieredcache.cdc.mapping.ColumnKey;
import io.tieredcache.cdc.mapping.Evictions;
import io.tieredcache.cdc.mapping.Evictions.Target;
import io.tieredcache.cdc.mapping.Image;
import io.tieredcache.cdc.mapping.MisfitException;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.config.Spelling;
import io.tieredcache.impl.engine.Cache;
import io.tieredcache.impl.engine.Node;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** TieredCache's own message, such as {@code {"tieredcache":1,"cache":"products","key":42}}. */
final class PlainFormat {
    static final String VERSION = "tieredcache";
    static final String CACHE = "cache";
    static final String TAG = "tag";
    static final String ALL = "all";

    /** Keys or tags as the library writes them, which is what a durable eviction holds. */
    static final String TEXTS = "texts";

    static final String DURABLE = "durable";

    private static final Set<String> FIELDS =
            Set.of(VERSION, CACHE, TAG, ALL, TEXTS, DURABLE, "key", "tenant", "value");
    private static final int LONGEST_QUOTE = 100;

    private final Node node;
    private final CacheDirectory directory;

    /** This node can't apply the message, but one that runs the sender's release can. */
    static final class ForAnotherReleaseException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ForAnotherReleaseException(String reason) {
            super(reason, null, false, false);
        }
    }

    PlainFormat(Node node, CacheDirectory directory) {
        this.node = node;
        this.directory = directory;
    }

    static boolean recognizes(Fields message) {
        return message.has(VERSION);
    }

    void read(Fields message, Evictions evictions) {
        if (!(message.values().get(VERSION) instanceof BigDecimal version) || version.compareTo(BigDecimal.ONE) != 0) {
            throw unknown(message, "this release reads only \"tieredcache\":1");
        }
        for (String field : message.values().keySet()) {
            if (!FIELDS.contains(field)) {
                throw new RefusalException("it has the unknown field " + withNearest(field, FIELDS));
            }
        }
        if (message.has(CACHE) == message.has(TAG)) {
            throw new RefusalException("it must have either \"cache\" or \"tag\"");
        }
        try {
            if (message.has(CACHE)) {
                readCache(message, evictions);
            } else {
                readTag(message, evictions);
            }
        } catch (MisfitException e) {
            throw new RefusalException("its key or value does not fit: " + e.getMessage());
        }
    }

    private void readCache(Fields message, Evictions evictions) {
        Target target = new Target(message.requiredText(CACHE), false);
        Cache cache = node.cache(target.name());
        if (cache == null) {
            throw unknown(message, "there is no cache " + withNearest(target.name(), directory.caches()));
        }
        if (message.has("value")
                || Collections.frequency(List.of(message.flag(ALL), message.has("key"), message.has(TEXTS)), true)
                        != 1) {
            throw new RefusalException("with \"cache\", it must have either \"key\" or \"all\":true");
        }
        if (message.flag(ALL)) {
            evictions.clear(target);
        } else if (message.has(TEXTS)) {
            message.list(TEXTS, String.class, "texts").forEach(text -> evictions.add(target, text));
        } else {
            @Nullable
            Object[] parts = parts(cache.keys().parts(), message.values().get("key"));
            String tenant = tenant(message);
            if (parts != null) {
                evictions.addKey(target, cache.keys(), parts, tenant);
            }
        }
    }

    private void readTag(Fields message, Evictions evictions) {
        Target target = new Target(message.requiredText(TAG), true);
        if (!directory.tags().contains(target.name())) {
            throw unknown(message, "there is no tag " + withNearest(target.name(), directory.tags()));
        }
        Type type = directory.typeOfTag(target.name());
        Object value = message.values().get("value");
        if (message.has(TEXTS)) {
            message.list(TEXTS, String.class, "texts").forEach(text -> evictions.add(target, text));
        } else if (message.has("key")
                || message.has("tenant")
                || message.has(ALL)
                || (type == Void.class) != (value == null)) {
            throw new RefusalException("tag " + target.name() + " takes "
                    + (type == Void.class ? "nothing" : "a \"value\" and nothing") + " more");
        } else if (type == Void.class) {
            evictions.add(target, target.name());
        } else {
            @Nullable Object[] parts = parts(List.of(type), value);
            Object part = parts == null ? null : parts[0];
            if (part != null) {
                directory.tagOf(target.name(), part).forEach(text -> evictions.add(target, text));
            }
        }
    }

    private @Nullable String tenant(Fields message) {
        if (directory.isScoped() && !message.has("tenant")) {
            throw new RefusalException(
                    "the application has a KeyScope, so it needs \"tenant\", or null for a shared entry");
        }
        String tenant = new Image("", message.values()::get, "").get("tenant", String.class);
        if (tenant != null && !directory.isScoped()) {
            throw new RefusalException("it has a \"tenant\", but no KeyScope bean puts one in the keys");
        }
        return tenant;
    }

    /** The values are read as a row whose columns are named 1, 2 and so on. */
    private static @Nullable Object @Nullable [] parts(List<Type> types, @Nullable Object given) {
        List<?> values = given instanceof List<?> several ? several : Collections.singletonList(given);
        ColumnKey key = new ColumnKey(types);
        key.requireCount(values.size(), "value");
        try {
            return key.read(
                    new Image("", column -> values.get(Integer.parseInt(column) - 1), ""),
                    IntStream.rangeClosed(1, values.size())
                            .mapToObj(Integer::toString)
                            .toList());
        } catch (MisfitException e) {
            throw e;
        } catch (RuntimeException mayQuoteValues) {
            throw new RefusalException(
                    "making its key threw " + mayQuoteValues.getClass().getName());
        }
    }

    private static RuntimeException unknown(Fields message, String reason) {
        return message.flag(DURABLE) ? new ForAnotherReleaseException(reason) : new RefusalException(reason);
    }

    /** A name is no value, so it is quoted; but short, and on one line. */
    private static String withNearest(String name, Collection<String> known) {
        String shown =
                name.substring(0, Math.min(name.length(), LONGEST_QUOTE)).replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?");
        return '"'
                + shown
                + '"'
                + Spelling.nearest(shown, known)
                        .map(nearest -> "; the nearest is \"" + nearest + '"')
                        .orElse("");
    }
}
