package io.tieredcache.shop;

import io.tieredcache.CacheStatistics;
import io.tieredcache.TieredCaches;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import java.util.stream.Collectors;

/** This node's exact figures for each cache. */
@ApplicationScoped
@Path("statistics")
public class StatisticsResource {

    @Inject
    TieredCaches caches;

    @GET
    @Produces(MediaType.APPLICATION_JSON)
    public Map<String, CacheStatistics> statistics() {
        return caches.names().stream().collect(Collectors.toMap(name -> name, caches::statistics));
    }
}
