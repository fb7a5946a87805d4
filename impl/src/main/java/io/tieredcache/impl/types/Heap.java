package io.tieredcache.impl.types;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Estimates object sizes for a 64-bit JVM with compressed references and compact strings. */
public final class Heap {
    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;

    private Heap() {}

    public static long ofInstance(Class<?> type) {
        long bytes = HEADER;
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                bytes += Modifier.isStatic(field.getModifiers()) ? 0 : widthOf(field.getType());
            }
        }
        return aligned(bytes);
    }

    public static long ofArray(Class<?> element, long length) {
        return aligned(ARRAY_HEADER + length * widthOf(element));
    }

    public static long ofString(String text) {
        return 24 + aligned(ARRAY_HEADER + (isLatin1(text) ? 1L : 2L) * text.length());
    }

    /** For a compact string the JIT compiler sees that the test can't fail, and drops the loop. */
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    private static int widthOf(Class<?> type) {
        if (type == long.class || type == double.class) {
            return 8;
        }
        if (type == short.class || type == char.class) {
            return 2;
        }
        return type == byte.class || type == boolean.class ? 1 : 4;
    }

    private static long aligned(long bytes) {
        return (bytes + 7) & ~7L;
    }
}
