package io.tieredcache.impl.key;

import io.tieredcache.impl.key.Frozen.Scoped;
import io.tieredcache.impl.key.Frozen.Tuple;
import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Digests;
import io.tieredcache.impl.types.ResolvedType;
import io.tieredcache.impl.types.UnsupportedTypeException;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one cache. A key is an immutable object, equal to another exactly when their texts are equal.
 *
 * <p>The text is injective because the declared types fix its grammar, and user text appears only in atoms, which
 * can't hold punctuation. Immutable and thread-safe.
 */
public final class KeyFormat {
    private static final int MAX_NAME = 160;
    private static final int KEPT_PREFIX = 100;
    private static final String NO_PARTS = "()";

    private final List<Type> types;
    private final Part[] parts;
    private final String shape;
    private final @Nullable ScalarPart onlyScalar;

    private KeyFormat(List<Type> types) {
        PartResolver resolver = new PartResolver();
        this.types = types;
        this.parts = types.stream().map(type -> resolve(resolver, type)).toArray(Part[]::new);
        this.shape = types.stream().map(ResolvedType::of).toList() + " " + resolver.fields();
        this.onlyScalar = parts.length == 1 && parts[0] instanceof ScalarPart scalar ? scalar : null;
    }

    /**
     * The format for keys made of these parts.
     *
     * @throws IllegalArgumentException if a type can't be part of a key
     */
    public static KeyFormat of(List<Type> parts) {
        return new KeyFormat(parts.stream()
                .<Type>map(type -> type instanceof Class<?> plain ? Classes.boxed(plain) : type)
                .toList());
    }

    private static Part resolve(PartResolver resolver, Type type) {
        try {
            return resolver.resolve(ResolvedType.of(type));
        } catch (UnsupportedTypeException e) {
            throw new IllegalArgumentException(type.getTypeName() + " can't be part of a key: " + e.getMessage(), e);
        }
    }

    /** The declared types, with primitives boxed. */
    public List<Type> parts() {
        return types;
    }

    /** Differs between releases whose keys are of other types, and so may have other texts. */
    public String shape() {
        return shape;
    }

    /**
     * The key of a format with one part. An immutable scalar is its own key.
     *
     * @throws UnusableKeyException if the part is too large or of an undeclared class
     */
    public Object keyOfOne(@Nullable Object part) {
        if (onlyScalar != null && part != null) {
            return onlyScalar.freezeAlone(part);
        }
        checkCount(1);
        return parts[0].freeze(part, new Allowance());
    }

    /**
     * The key for these parts, which keeps nothing that the caller could change.
     *
     * @throws UnusableKeyException if the parts are too large or of an undeclared class
     */
    public Object keyOf(@Nullable Object[] values) {
        checkCount(values.length);
        if (values.length == 1) {
            return keyOfOne(values[0]);
        }
        Allowance allowance = new Allowance();
        Object[] items = new Object[values.length];
        for (int i = 0; i < items.length; i++) {
            items[i] = parts[i].freeze(values[i], allowance);
        }
        return new Tuple(items);
    }

    private void checkCount(int count) {
        if (count != parts.length) {
            throw UnusableKeyException.because("it has " + count + " parts, not " + parts.length);
        }
    }

    /** Adds a tenant or user to a key. */
    public static Object scoped(String scope, Object key) {
        if (key instanceof Scoped) {
            throw new IllegalArgumentException("A key has one scope at most");
        }
        return new Scoped(scope, key);
    }

    /**
     * A key's text: the same on every JVM, never empty, and free of braces, whitespace and control characters.
     *
     * @throws UnusableKeyException if it would be too long
     */
    public String text(Object key) {
        StringBuilder out = new StringBuilder();
        Object rest = key;
        if (key instanceof Scoped scoped) {
            out.append(textOfScope(scoped.scope()));
            rest = scoped.key();
        }
        if (parts.length == 0) {
            out.append(NO_PARTS);
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i].write(parts.length == 1 ? rest : ((Tuple) rest).items[i], i == 0 ? out : out.append(','));
        }
        Allowance.checkLength(out.length());
        return out.toString();
    }

    /** How the texts of a scope's keys begin; empty for keys without a scope. */
    public static String textOfScope(@Nullable String scope) {
        if (scope == null) {
            return "";
        }
        StringBuilder out = new StringBuilder();
        KeyText.appendAtom(scope, out);
        return out.append('|').toString();
    }

    /** The key with this text, or null if this format would never write it. */
    public @Nullable Object parse(String text) {
        try {
            Allowance.checkLength(text.length());
            KeyText in = new KeyText(text);
            String scope = text.indexOf('|') < 0 ? null : in.atom();
            in.skip("|");
            Object[] items = new Object[parts.length];
            for (int i = 0; i < items.length; i++) {
                in.expect(i == 0 ? "" : ",");
                items[i] = parts[i].read(in);
            }
            Object unscoped = items.length == 1 ? items[0] : new Tuple(items);
            Object key = scope == null ? unscoped : new Scoped(scope, unscoped);
            return text(key).equals(text) ? key : null;
        } catch (RuntimeException malformed) {
            return null;
        }
    }

    /** The name in Redis: a short text itself, or its start, a '#' (which no text holds) and its digest. */
    public static String shorten(String text) {
        return text.length() <= MAX_NAME ? text : text.substring(0, KEPT_PREFIX) + '#' + Digests.sha256(text);
    }

    /** A key's estimated size on the heap, in bytes. */
    public static long weigh(Object key) {
        return Frozen.weigh(key);
    }
}
