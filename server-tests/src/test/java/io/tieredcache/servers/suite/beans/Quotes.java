package io.tieredcache.servers.suite.beans;

import io.tieredcache.TieredCached;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Caches what a MicroProfile Rest Client fetches. */
@ApplicationScoped
public class Quotes {
    @Inject
    @RestClient
    Upstream upstream;

    @Dependent
    @RegisterRestClient(configKey = "upstream")
    public interface Upstream {
        @GET
        @jakarta.ws.rs.Path("{key}")
        @Produces(MediaType.TEXT_PLAIN)
        String quote(@PathParam("key") String key);
    }

    @TieredCached
    public String quote(String key) {
        return upstream.quote(key);
    }
}
