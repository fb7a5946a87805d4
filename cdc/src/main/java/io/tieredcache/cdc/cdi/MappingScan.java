package io.tieredcache.cdc.cdi;

import static io.tieredcache.cdc.cdi.CdcOptions.PREFIX;

import io.tieredcache.cdc.TableMapping;
import io.tieredcache.cdc.TableMappings;
import io.tieredcache.cdc.mapping.Evictions.Target;
import io.tieredcache.cdc.mapping.MappingText;
import io.tieredcache.cdc.mapping.Rule;
import io.tieredcache.impl.cdi.CacheDirectory;
import io.tieredcache.impl.config.Option;
import io.tieredcache.impl.config.Problems;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;

/** Finds the mappings of the configuration and of beans, and checks each against its cache or tag. */
final class MappingScan {
    private MappingScan() {}

    /** One for each cache and tag. They are looked up by name, since a source need not list its properties. */
    static List<Option<List<TableMapping>>> options(CacheDirectory directory) {
        return Stream.concat(
                        directory.caches().stream().map(name -> new Target(name, false)),
                        directory.tags().stream().map(name -> new Target(name, true)))
                .map(target -> new Option<>(
                        PREFIX + (target.isTag() ? "tag." : "cache.") + target.name(),
                        null,
                        text -> MappingText.parse(text, target)))
                .toList();
    }

    static List<Rule> rules(CacheDirectory directory, Config config, BeanManager beans, Problems problems) {
        List<Rule> rules = new ArrayList<>();
        for (Option<List<TableMapping>> option : options(directory)) {
            List<TableMapping> mappings = option.read(config, problems);
            if (mappings != null) {
                rules.addAll(check(mappings, option.name(), directory, problems));
            }
        }
        for (var bean : beans.createInstance()
                .select(TableMappings.class, Any.Literal.INSTANCE)
                .handles()) {
            rules.addAll(
                    check(bean.get().mappings(), bean.getBean().getBeanClass().getName(), directory, problems));
        }
        return rules;
    }

    private static List<Rule> check(
            List<TableMapping> mappings, String where, CacheDirectory directory, Problems problems) {
        List<Rule> rules = new ArrayList<>();
        for (TableMapping mapping : mappings) {
            try {
                rules.add(Rule.of(mapping, directory));
            } catch (IllegalArgumentException e) {
                problems.add(where, String.valueOf(e.getMessage()));
            }
        }
        return rules;
    }
}
