package io.tieredcache.impl.types;

import java.lang.reflect.Field;
import java.util.function.Supplier;

/** A type that can't be a key or a value. The message gives the way to it, the reason and the mend. */
public final class UnsupportedTypeException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public UnsupportedTypeException(String message) {
        super(message);
    }

    /** Examines a field's type, and puts the field's name before any refusal. */
    public static <T> T within(Field field, Supplier<T> examination) {
        try {
            return examination.get();
        } catch (UnsupportedTypeException e) {
            throw new UnsupportedTypeException("field " + Classes.nameOf(field) + ": " + e.getMessage());
        }
    }
}
