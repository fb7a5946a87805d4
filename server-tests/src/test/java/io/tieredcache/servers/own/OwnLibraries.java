package io.tieredcache.servers.own;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import jakarta.enterprise.context.Dependent;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Jedis;

/** Uses the application's own Jedis, Caffeine and Jackson. */
@Dependent
public class OwnLibraries {

    public String jedis(String host, String port) {
        try (Jedis jedis = new Jedis(host, Integer.parseInt(port))) {
            return jedis.ping() + " " + origin(Jedis.class);
        }
    }

    public String caffeine() {
        Cache<String, String> cache =
                Caffeine.newBuilder().weakValues().maximumSize(10).build();
        return cache.get("key", key -> "value") + " " + origin(Caffeine.class);
    }

    public String jackson() throws IOException {
        return new ObjectMapper().writeValueAsString(Map.of("key", List.of(1)));
    }

    private static String origin(Class<?> type) {
        return type.getResource(type.getSimpleName() + ".class").toString();
    }
}
