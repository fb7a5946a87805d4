package io.tieredcache.impl.config;

import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.config.Config;

final class Configs {
    private Configs() {}

    static Config of(String... lines) {
        Map<String, String> properties = new HashMap<>();
        for (String line : lines) {
            String[] pair = line.split("=", 2);
            properties.put(pair[0], pair[1]);
        }
        return new SmallRyeConfigBuilder()
                .addDefaultInterceptors()
                .withSources(new PropertiesConfigSource(properties, "test", 100))
                .build();
    }
}
