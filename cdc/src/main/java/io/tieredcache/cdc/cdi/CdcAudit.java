package io.tieredcache.cdc.cdi;

import static io.tieredcache.impl.config.Spelling.folded;

import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Problems;
import io.tieredcache.impl.config.Spelling;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** Finds properties of this artifact that nothing would read. A mistyped cache would lose every eviction. */
final class CdcAudit {
    private static final System.Logger LOG = System.getLogger("io.tieredcache.cdc");

    private CdcAudit() {}

    static void run(Config config, CacheDirectory directory, Problems problems) {
        List<String> known = Stream.concat(CdcOptions.all().stream(), MappingScan.options(directory).stream())
                .map(Option::name)
                .toList();
        Set<String> environment =
                System.getenv().keySet().stream().map(Spelling::folded).collect(Collectors.toSet());
        for (String listed : config.getPropertyNames()) {
            String name = listed.replaceFirst("^%[^.]*\\.", "");
            if (!folded(name).startsWith(folded(CdcOptions.PREFIX)) || known.contains(name)) {
                continue;
            }
            String nearest = Spelling.nearest(name, known).orElseThrow();
            boolean readAsThat = folded(nearest).equals(folded(name))
                    && config.getConfigValue(nearest).getSourceOrdinal()
                            >= config.getConfigValue(name).getSourceOrdinal()
                    && config.getOptionalValue(nearest, String.class).isPresent();
            String mistake = "is neither an option nor a cache or tag that is declared here; the nearest is " + nearest;
            if (readAsThat
                    || (name.equals(listed)
                            && config.getOptionalValue(name, String.class).isEmpty())) {
                continue;
            }
            if (environment.contains(folded(listed))) {
                // It may be meant for another application on the server.
                LOG.log(Level.WARNING, "{0} {1}", listed, mistake);
            } else {
                problems.add(listed, mistake);
            }
        }
    }
}
