package io.tieredcache.impl.config;

import java.util.function.Function;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/**
 * One setting.
 *
 * @param builtIn the default as a user would type it, or null where leaving the option out has its own meaning
 * @param parser takes the stripped text; throws {@link IllegalArgumentException} saying what it expects
 */
public record Option<T>(String name, @Nullable String builtIn, Function<String, T> parser) {

    /** The annotation member of the same meaning: {@code localTtl} for {@code local-ttl}. */
    public String memberName() {
        StringBuilder member = new StringBuilder();
        for (String word : name.split("-", -1)) {
            member.append(member.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1));
        }
        return member.toString();
    }

    /** The value of the property with this name, or the default; a mistake is noted. */
    public @Nullable T read(Config config, Problems problems) {
        return CacheSettingsReader.propertyOrBuiltIn(config, name, this, problems);
    }

    /** Parses the text, or notes the mistake and gives null. */
    @Nullable
    T parse(String text, String where, Problems problems) {
        try {
            return parser.apply(text.strip());
        } catch (IllegalArgumentException e) {
            problems.add(where, String.valueOf(e.getMessage()));
            return null;
        }
    }
}
