package io.tieredcache.cdc.message;

import io.tieredcache.cdc.mapping.Image;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object. A field of the wrong type refuses the message. */
record Fields(Map<String, @Nullable Object> values) {
    static final Fields NONE = new Fields(Map.of());

    boolean has(String name) {
        return values.containsKey(name);
    }

    /** Empty if it is null or absent. */
    String text(String name) {
        String text = optional(name, String.class, "text");
        return text == null ? "" : text;
    }

    String requiredText(String name) {
        if (text(name).isEmpty()) {
            throw new RefusalException("it lacks \"" + name + "\"");
        }
        return text(name);
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(optional(name, Boolean.class, "true or false"));
    }

    @Nullable
    Fields object(String name) {
        return optional(name, Fields.class, "an object");
    }

    /** Empty if it is null or absent. */
    <T> List<T> list(String name, Class<T> type, String what) {
        List<?> elements = optional(name, List.class, "an array of " + what);
        if (elements != null && !elements.stream().allMatch(type::isInstance)) {
            throw mistyped(name, "an array of " + what);
        }
        return elements == null ? List.of() : elements.stream().map(type::cast).toList();
    }

    List<Fields> objects(String name) {
        return list(name, Fields.class, "objects");
    }

    /** The value under that name in any letter case, or {@link Image#MISSING}. */
    @Nullable
    Object column(String name) {
        if (has(name)) {
            return values.get(name);
        }
        for (Map.Entry<String, @Nullable Object> field : values.entrySet()) {
            if (field.getKey().equalsIgnoreCase(name)) {
                return field.getValue();
            }
        }
        return Image.MISSING;
    }

    private <T> @Nullable T optional(String name, Class<T> type, String what) {
        Object value = values.get(name);
        if (value != null && !type.isInstance(value)) {
            throw mistyped(name, what);
        }
        return type.cast(value);
    }

    private static RefusalException mistyped(String name, String what) {
        return new RefusalException("its \"" + name + "\" must be " + what);
    }
}
