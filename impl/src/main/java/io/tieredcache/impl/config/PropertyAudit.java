package io.tieredcache.impl.config;

import static io.tieredcache.impl.config.CacheSettingsReader.CACHE_PREFIX;
import static io.tieredcache.impl.config.CacheSettingsReader.DEFAULT_PREFIX;
import static io.tieredcache.impl.config.Spelling.folded;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.Config;

/** Finds properties of ours that nothing would read. */
public final class PropertyAudit {
    private static final System.Logger LOG = System.getLogger("io.tieredcache");
    private static final int TYPO_DISTANCE = 2;

    private final Config config;
    private final Problems problems;
    private final List<String> options =
            CacheOptions.all().stream().map(Option::name).toList();
    private final Map<String, String> knownByFolded = new HashMap<>();
    private final Set<String> environment =
            System.getenv().keySet().stream().map(Spelling::folded).collect(Collectors.toSet());

    private PropertyAudit(Config config, Collection<String> caches, Problems problems) {
        this.config = config;
        this.problems = problems;
        List<String> known = new ArrayList<>();
        GlobalOptions.all().forEach(option -> known.add(option.name()));
        for (String option : options) {
            known.add(DEFAULT_PREFIX + option);
            caches.forEach(cache -> known.add(CACHE_PREFIX + cache + "." + option));
        }
        known.forEach(name -> knownByFolded.put(folded(name), name));
    }

    public static void run(Config config, Collection<String> caches, Problems problems) {
        PropertyAudit audit = new PropertyAudit(config, caches, problems);
        config.getPropertyNames().forEach(audit::check);
        // A default that no cache has read yet would otherwise fail only when one is created in code.
        CacheOptions.all()
                .forEach(option ->
                        CacheSettingsReader.property(config, DEFAULT_PREFIX + option.name(), option, problems));
    }

    private void check(String listed) {
        String name = listed.replaceFirst("^%[^.]*\\.", "");
        if (!folded(name).startsWith("tieredcache_")) {
            return;
        }
        if (folded(name).startsWith("tieredcache_cdc_")) {
            checkForCdc(listed, name);
            return;
        }
        String known = knownByFolded.get(folded(name));
        if (known != null) {
            boolean found = name.equals(known)
                    || (isSet(known)
                            && config.getConfigValue(known).getSourceOrdinal()
                                    >= config.getConfigValue(name).getSourceOrdinal());
            if (!found && isSet(name)) {
                problems.add(listed, "is never read under this spelling; write " + known);
            }
        } else if (environment.contains(folded(name))) {
            checkVariable(name);
        } else if (name.startsWith(CACHE_PREFIX) && name.lastIndexOf('.') >= CACHE_PREFIX.length()) {
            checkCacheProperty(listed, name);
        } else {
            problems.add(listed, "is not an option; the nearest is " + nearest(name));
        }
    }

    /** That artifact checks its own properties. A variable may be meant for another application on the server. */
    private void checkForCdc(String listed, String name) {
        if (getClass().getResource("/io/tieredcache/cdc/ChangeEvents.class") != null || !isSet(name)) {
            return;
        }
        String mend = "is read by the artifact io.tieredcache:tieredcache-cdc, which this application lacks";
        if (environment.contains(folded(name))) {
            LOG.log(Level.WARNING, "{0} {1}", listed, mend);
        } else {
            problems.add(listed, mend);
        }
    }

    private void checkCacheProperty(String listed, String name) {
        int dot = name.lastIndexOf('.');
        String option = name.substring(dot + 1);
        if (options.contains(option)) {
            LOG.log(
                    Level.WARNING,
                    "{0} is for a cache that this application does not declare; the nearest property is {1}",
                    listed,
                    nearest(name));
        } else {
            problems.add(
                    listed,
                    "\"%s\" is not an option; the nearest is %s"
                            .formatted(option, Spelling.nearest(option, options).orElseThrow()));
        }
    }

    /** Platforms add variables of their own, such as TIEREDCACHE_REDIS_PORT, so only a near miss is an error. */
    private void checkVariable(String name) {
        String nearest = nearest(name);
        String variable = folded(name).toUpperCase(Locale.ROOT);
        String stem = folded(nearest.substring(0, nearest.lastIndexOf('.') + 1));
        boolean ofKnownOwner = folded(name).startsWith(stem);
        if (ofKnownOwner && (nearest.startsWith(DEFAULT_PREFIX) || Spelling.distance(name, nearest) <= TYPO_DISTANCE)) {
            problems.add(variable, "is not an option; the nearest is " + nearest);
        } else if (name.equals(variable)) {
            LOG.log(Level.WARNING, "{0} is not an option of this application; the nearest is {1}", variable, nearest);
        }
    }

    private boolean isSet(String name) {
        return config.getOptionalValue(name, String.class).isPresent();
    }

    private String nearest(String name) {
        return Spelling.nearest(name, knownByFolded.values()).orElseThrow();
    }
}
