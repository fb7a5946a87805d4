package io.tieredcache.impl.config;

import static java.util.Objects.requireNonNull;

import io.tieredcache.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one cache's options: a run-time switch, its own property, the annotation, the default property, then the
 * built-in value. A value that can't be used is noted, and the next source's is taken, so that checking goes on.
 */
public final class CacheSettingsReader {
    static final String CACHE_PREFIX = "tieredcache.cache.";
    static final String DEFAULT_PREFIX = "tieredcache.default.";

    private final Config config;
    private final String cache;
    private final Declaration declaration;
    private final Map<String, Choice> atDeployment = new LinkedHashMap<>();
    private final Resolved first;

    /** The settings, and where each option's value comes from. */
    public record Resolved(CacheSettings settings, Map<String, Setting> sources) {}

    /** An option's value, and whether it was given for this very cache. */
    record Choice(@Nullable Object value, Setting setting, boolean own) {}

    public CacheSettingsReader(Config config, String cache, Declaration declaration, Problems problems) {
        this.config = config;
        this.cache = cache;
        this.declaration = declaration;
        CacheOptions.all().forEach(option -> atDeployment.put(option.name(), choose(option, Map.of(), problems)));
        first = combine(atDeployment, problems);
    }

    public Resolved first() {
        return first;
    }

    /** Reads the options that are followed at run time again, under these switches. */
    public Resolved again(Map<String, String> switches, Problems problems) {
        Map<String, Choice> choices = new LinkedHashMap<>(atDeployment);
        CacheOptions.switchable().forEach(option -> choices.put(option.name(), choose(option, switches, problems)));
        return choices.equals(atDeployment) ? first : combine(choices, problems);
    }

    /** The option's proper name; throws {@link IllegalArgumentException} unless it can change at run time. */
    public static String switchable(String typed) {
        List<String> names =
                CacheOptions.switchable().stream().map(Option::name).toList();
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!names.contains(name)) {
            throw new IllegalArgumentException("\"%s\" is no option that can change at run time; those are %s"
                    .formatted(typed, String.join(", ", names)));
        }
        return name;
    }

    private Resolved combine(Map<String, Choice> choices, Problems problems) {
        Map<String, Setting> sources = new LinkedHashMap<>();
        choices.forEach((name, choice) -> sources.put(name, choice.setting()));
        return new Resolved(
                new SettingsRules(choices, CACHE_PREFIX + cache + ".", declaration, problems).settings(),
                Collections.unmodifiableMap(sources));
    }

    private Choice choose(Option<?> option, Map<String, String> switches, Problems problems) {
        String switched = switches.get(option.name());
        Object value = switched == null ? null : option.parse(switched, option.name() + " of cache " + cache, problems);
        if (value != null) {
            return new Choice(value, new Setting(requireNonNull(switched), "switch"), true);
        }
        Choice own = fromProperty(CACHE_PREFIX + cache + "." + option.name(), option, true, problems);
        if (own != null) {
            return own;
        }
        Declaration.Member member = declaration.member(option);
        if (member != null) {
            return new Choice(
                    member.value(), new Setting(member.text().strip(), "annotation on " + member.where()), true);
        }
        Choice common = fromProperty(DEFAULT_PREFIX + option.name(), option, false, problems);
        if (common != null) {
            return common;
        }
        String builtIn = option.builtIn();
        return builtIn == null
                ? new Choice(null, new Setting("", "built-in"), false)
                : new Choice(option.parser().apply(builtIn), new Setting(builtIn, "built-in"), false);
    }

    private @Nullable Choice fromProperty(String name, Option<?> option, boolean own, Problems problems) {
        Object value = property(config, name, option, problems);
        if (value == null) {
            return null;
        }
        ConfigValue found = config.getConfigValue(name);
        return new Choice(
                value,
                new Setting(String.valueOf(found.getValue()).strip(), name + " in " + found.getSourceName()),
                own);
    }

    static <T> @Nullable T propertyOrBuiltIn(Config config, String name, Option<T> option, Problems problems) {
        T value = property(config, name, option, problems);
        String builtIn = option.builtIn();
        return value != null || builtIn == null ? value : option.parser().apply(builtIn);
    }

    static <T> @Nullable T property(Config config, String name, Option<T> option, Problems problems) {
        return config.getOptionalValue(name, String.class)
                .filter(text -> !text.isBlank())
                .map(text -> option.parse(text, name, problems))
                .orElse(null);
    }
}
