package io.tieredcache.impl.key;

import io.tieredcache.impl.types.Classes;
import io.tieredcache.impl.types.Scalar;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;

/** A primitive, enum or JDK value: its own frozen form, unless it is mutable. */
final class ScalarPart extends Part {
    private static final Pattern URI_ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

    private final Scalar scalar;
    private final Class<?> type;
    private final boolean primitive;

    ScalarPart(Scalar scalar, boolean primitive) {
        this.scalar = scalar;
        this.type = scalar.type();
        this.primitive = primitive;
    }

    @Override
    boolean isNeverNull() {
        return primitive;
    }

    /** Freezes a whole key, with no allowance to allocate. */
    Object freezeAlone(Object value) {
        if (value.getClass() != type && !isHiddenSubclass(value)) {
            throw UnusableKeyException.wrongClass(type, value);
        }
        if (value instanceof String text) {
            Allowance.checkLength(text.length());
        }
        return scalar.copy(value);
    }

    /** An enum constant with a body, or the JDK's own ZoneId or Charset. */
    private boolean isHiddenSubclass(Object value) {
        return type.isInstance(value)
                && (value instanceof Enum || (Classes.isAbstract(type) && Classes.isJdk(value.getClass())));
    }

    @Override
    Object freezePresent(Object value, Allowance allowance) {
        if (value instanceof String text) {
            allowance.spend(text.length());
        }
        return freezeAlone(value);
    }

    @Override
    void writePresent(Object frozen, StringBuilder out) {
        if (frozen instanceof Long || frozen instanceof Integer) {
            // The usual ids have nothing to escape.
            out.append(((Number) frozen).longValue());
            return;
        }
        try {
            KeyText.appendAtom(
                    frozen instanceof URI uri ? canonical(uri) : scalar.format().apply(frozen), out);
        } catch (IllegalArgumentException e) {
            String reason = String.valueOf(e.getMessage());
            throw frozen instanceof Number
                    ? UnusableKeyException.pastLimit(reason)
                    : UnusableKeyException.because(reason);
        }
    }

    @Override
    Object readPresent(KeyText in) {
        return scalar.parse().apply(in.atom());
    }

    /** One text for all the spellings that {@link URI#equals} takes as the same. */
    private static String canonical(URI uri) {
        StringBuilder text = new StringBuilder();
        if (uri.getScheme() != null) {
            text.append(uri.getScheme().toLowerCase(Locale.ROOT)).append(':');
        }
        if (uri.isOpaque()) {
            text.append(uri.getRawSchemeSpecificPart());
        } else {
            if (uri.getHost() != null) {
                text.append("//")
                        .append(uri.getRawUserInfo() == null ? "" : uri.getRawUserInfo() + "@")
                        .append(uri.getHost().toLowerCase(Locale.ROOT))
                        .append(uri.getPort() < 0 ? "" : ":" + uri.getPort());
            } else if (uri.getRawAuthority() != null) {
                text.append("//").append(uri.getRawAuthority());
            } else if (uri.getRawPath().startsWith("//")
                    || (uri.isAbsolute() && uri.getRawPath().isEmpty())) {
                text.append("//");
            }
            text.append(uri.getRawPath()).append(uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
        }
        text.append(uri.getRawFragment() == null ? "" : "#" + uri.getRawFragment());
        return URI_ESCAPE.matcher(text).replaceAll(escape -> escape.group().toUpperCase(Locale.ROOT));
    }
}
