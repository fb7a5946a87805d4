package io.tieredcache.it.core;

import io.tieredcache.fixtures.RedisServer;
import io.tieredcache.impl.cdi.TieredCacheExtension;
import io.tieredcache.it.support.Rows;
import io.tieredcache.it.support.Site;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.config.ConfigProvider;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.junit5.WeldInitiator;

/** Redis and the configuration for a container that weld-junit5 runs. */
final class SingleNode implements AutoCloseable {
    final RedisServer redis = RedisServer.start();
    final Rows rows = new Rows();
    private final Map<String, String> properties = new HashMap<>(Site.SETTINGS);

    SingleNode() {
        properties.put("tieredcache.redis.uri", redis.uri());
        properties.forEach(System::setProperty);
    }

    WeldInitiator with(Class<?>... beans) {
        Weld weld = WeldInitiator.createWeld().addBeanClasses(beans).addExtension(new TieredCacheExtension());
        rows.addTo(weld);
        return WeldInitiator.of(weld);
    }

    @Override
    public void close() {
        properties.keySet().forEach(System::clearProperty);
        ConfigProviderResolver.instance().releaseConfig(ConfigProvider.getConfig());
        redis.close();
    }
}
