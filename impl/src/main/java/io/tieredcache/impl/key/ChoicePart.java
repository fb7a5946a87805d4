package io.tieredcache.impl.key;

import io.tieredcache.impl.key.Frozen.Variant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** A declared type that allows several classes, as {@code Circle!(radius=2)}. */
final class ChoicePart extends Part {
    private final Class<?> type;
    private final Function<Object, Class<?>> classify;
    private final Map<Class<?>, String> names = new LinkedHashMap<>();
    private final Map<String, Part> parts = new LinkedHashMap<>();

    ChoicePart(Class<?> type, Function<Object, Class<?>> classify) {
        this.type = type;
        this.classify = classify;
    }

    void add(Class<?> choice, String name, Part part) {
        names.put(choice, name);
        parts.put(name, part);
    }

    @Override
    Object freezePresent(Object value, Allowance allowance) {
        String name = names.get(classify.apply(value));
        if (name == null) {
            throw UnusableKeyException.wrongClass(type, value);
        }
        return new Variant(name, named(name).freezePresent(value, allowance));
    }

    @Override
    void writePresent(Object frozen, StringBuilder out) {
        Variant variant = (Variant) frozen;
        KeyText.appendAtom(variant.name(), out);
        named(variant.name()).writePresent(variant.key(), out.append('!'));
    }

    @Override
    Object readPresent(KeyText in) {
        String name = in.atom();
        in.expect("!");
        return new Variant(name, named(name).readPresent(in));
    }

    private Part named(String name) {
        return Objects.requireNonNull(parts.get(name));
    }
}
