package io.tieredcache.impl.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
    private static final String SWITCH = "switch";

    private final Config config;
    private final String cache;
    private final Declaration declaration;
    private final Resolved first;

    /** The settings, and the choices that they were made of. */
    public static final class Resolved {
        private final CacheSettings settings;
        private final Map<String, Choice> choices;
        private final Map<String, Setting> sources = new LinkedHashMap<>();

        private Resolved(CacheSettings settings, Map<String, Choice> choices) {
            this.settings = settings;
            this.choices = choices;
            choices.forEach((name, choice) -> sources.put(name, choice.setting()));
        }

        public CacheSettings settings() {
            return settings;
        }

        /** Each option's value, and where it comes from. */
        public Map<String, Setting> sources() {
            return Collections.unmodifiableMap(sources);
        }

        /** The value of the option's switch; empty if none is in force. */
        public String switched(String option) {
            Setting setting = requireNonNull(sources.get(option));
            return setting.source().equals(SWITCH) ? setting.value() : "";
        }
    }

    /** An option's value, and whether it was given for this very cache. */
    record Choice(@Nullable Object value, Setting setting, boolean own) {}

    public CacheSettingsReader(Config config, String cache, Declaration declaration, Problems problems) {
        this.config = config;
        this.cache = cache;
        this.declaration = declaration;
        Map<String, Choice> atDeployment = new LinkedHashMap<>();
        CacheOptions.all().forEach(option -> atDeployment.put(option.name(), choose(option, Map.of(), problems)));
        first = combine(atDeployment, problems);
    }

    public Resolved first() {
        return first;
    }

    /**
     * Reads the options that are followed at run time again, under these switches. One whose new value can't be used is
     * noted and stays as it is in force; it does not hold up the others, which may be turning the cache off.
     */
    public Resolved again(Resolved inForce, Map<String, String> switches, Problems problems) {
        Map<String, Choice> changes = new LinkedHashMap<>();
        for (Option<?> option : CacheOptions.switchable()) {
            Choice choice = chooseAgain(option, switches, problems);
            if (choice != null && !choice.equals(inForce.choices.get(option.name()))) {
                changes.put(option.name(), choice);
            }
        }
        Resolved whole = changes.isEmpty() ? inForce : changed(inForce, changes);
        if (whole != null) {
            return whole;
        }
        combine(with(inForce, changes), problems);
        Resolved sound = inForce;
        // One change may need another first, as ttl=never needs refresh-after.
        for (int pass = 0; pass < 2; pass++) {
            for (Map.Entry<String, Choice> change : changes.entrySet()) {
                sound = requireNonNullElse(changed(sound, Map.ofEntries(change)), sound);
            }
        }
        return sound;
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

    /** Null if the value can't be used, or can't be read, as when a config source's server is down. */
    private @Nullable Choice chooseAgain(Option<?> option, Map<String, String> switches, Problems problems) {
        Problems own = new Problems();
        try {
            Choice choice = choose(option, switches, own);
            problems.addAll(own);
            return own.isEmpty() ? choice : null;
        } catch (RuntimeException e) {
            problems.add(
                    option.name() + " of cache " + cache,
                    "a config source threw " + e.getClass().getName());
            return null;
        }
    }

    /** Null if the options would contradict each other. */
    private @Nullable Resolved changed(Resolved base, Map<String, Choice> changes) {
        Problems contradictions = new Problems();
        Resolved resolved = combine(with(base, changes), contradictions);
        return contradictions.isEmpty() ? resolved : null;
    }

    private static Map<String, Choice> with(Resolved base, Map<String, Choice> changes) {
        Map<String, Choice> choices = new LinkedHashMap<>(base.choices);
        choices.putAll(changes);
        return choices;
    }

    private Resolved combine(Map<String, Choice> choices, Problems problems) {
        return new Resolved(
                new SettingsRules(choices, CACHE_PREFIX + cache + ".", declaration, problems).settings(), choices);
    }

    private Choice choose(Option<?> option, Map<String, String> switches, Problems problems) {
        String switched = switches.get(option.name());
        Object value = switched == null ? null : option.parse(switched, option.name() + " of cache " + cache, problems);
        if (value != null) {
            return new Choice(value, new Setting(requireNonNull(switched), SWITCH), true);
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
