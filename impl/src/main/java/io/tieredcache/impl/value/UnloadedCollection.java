package io.tieredcache.impl.value;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tieredcache.impl.types.ResolvedType;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A to-many association that was never loaded. Every use of its stand-in throws, so it never looks empty. */
final class UnloadedCollection extends Leaf {
    /** What every stand-in implements. */
    public interface Marker {}

    private static final List<Class<?>> INTERFACES = List.of(List.class, NavigableSet.class, NavigableMap.class);

    private final Object standIn;

    private UnloadedCollection(Class<?> type, ResolvedType declared) {
        super(type, tagOf(type));
        this.standIn = standIn(type, declared.toString());
    }

    static Form like(Object standIn, ResolvedType declared) {
        return new UnloadedCollection(interfaceFor(standIn.getClass()), declared);
    }

    static @Nullable Form tagged(String tag, ResolvedType declared) {
        for (Class<?> type : INTERFACES) {
            if (tagOf(type).equals(tag)) {
                return new UnloadedCollection(type, declared);
            }
        }
        return null;
    }

    static boolean canStandIn(Class<?> declared) {
        return (Collection.class.isAssignableFrom(declared) || Map.class.isAssignableFrom(declared))
                && declared.isAssignableFrom(interfaceFor(declared));
    }

    /** A stand-in for a collection of this class; its form replaces it by one that knows the declared type. */
    static Object standIn(Class<?> type) {
        return standIn(interfaceFor(type), type.getName());
    }

    private static Object standIn(Class<?> type, String name) {
        return Proxy.newProxyInstance(
                Marker.class.getClassLoader(),
                new Class<?>[] {type, Marker.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "toString" -> "(not loaded)";
                    // As Hibernate's bags do, so that an entity's own equals and hashCode keep working.
                    case "hashCode" -> System.identityHashCode(proxy);
                    case "equals" -> Composite.identical(proxy, arguments[0]);
                    default -> throw new IllegalStateException(UnloadedEntity.message(name));
                });
    }

    private static Class<?> interfaceFor(Class<?> type) {
        if (Map.class.isAssignableFrom(type)) {
            return NavigableMap.class;
        }
        return Set.class.isAssignableFrom(type) ? NavigableSet.class : List.class;
    }

    private static String tagOf(Class<?> type) {
        return "unloaded " + type.getSimpleName().replace("Navigable", "");
    }

    @Override
    boolean isMutable() {
        return false;
    }

    @Override
    Object copy(Object value) {
        return standIn;
    }

    @Override
    long weigh(Object value) {
        return 0;
    }

    @Override
    void write(Object value, JsonGenerator out) throws IOException {
        out.writeBoolean(false);
    }

    @Override
    Object read(JsonParser in) {
        JsonReader.require(in.currentToken() == JsonToken.VALUE_FALSE, "an unloaded collection has content");
        return standIn;
    }
}
